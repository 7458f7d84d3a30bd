"""A stand-in for the camera."""

from companion.dice_vision import DiceCamera, SimulatedTray


class Lens:
    """A camera that shows whichever picture it is given."""

    status, name = "ok", "0"

    def __init__(self):
        tray = SimulatedTray(1)
        tray.throw([(colour, n) for colour in ("yellow", "red", "white", "blue") for n in (2, 5)])
        self.picture = self.dice = [tray.frame(0) for _frame in range(4)][-1]

    def frame(self, now):
        return self.picture

    def close(self):
        self.status = "off"


def plug_in_camera(desk):
    lens = Lens()
    desk.computer.camera = DiceCamera(lens, desk.computer.report_throw, clock=desk.clock)
    return lens


def film(desk, frames=3):
    for _frame in range(frames):
        desk.computer.camera.step(desk.now)
        desk.wait(0.6)


def glaring(picture):
    picture = picture.copy()
    picture[20:200, 20:300] = 255
    return picture
