#!/usr/bin/env bash
# Rewrites the pinned requirements from pyproject.toml, for every platform. Needs uv on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
flags=(--quiet --no-hashes --no-emit-project --no-header --no-annotate)
uv export "${flags[@]}" --no-dev -o requirements.txt
uv export "${flags[@]}" --only-dev -o requirements-dev.txt
