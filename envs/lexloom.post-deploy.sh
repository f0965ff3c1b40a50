#!/usr/bin/env bash
# Jobs must run the same lexloom as the workflow that starts them, so it is linked in and not installed.
set -euo pipefail
ln -s "$LEXLOOM_PACKAGE" "$("$CONDA_PREFIX/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/lexloom"
