#!/usr/bin/env bash
# Tries each way of installing, outside the checkout: `installs.sh small|wheel|git|conda ...`.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
python3 -m pip wheel --quiet --no-deps "$root"

for way in "$@"; do
    case $way in
    small) install=(--requirement "$root/envs/convert.txt") ;;
    wheel) install=(--constraint "$root/envs/pins.txt" lexloom-*.whl) ;;
    git) install=(--constraint "$root/envs/pins.txt" "git+file://$root") ;;
    conda)
        # Needs `conda` on the PATH, and uses the checkout's own Snakemake.
        "$root/.venv/bin/lexloom" init conda
        (cd conda && "$root/.venv/bin/lexloom" run --sdm conda && test -s results/report.html)
        echo "conda: ok"
        continue
        ;;
    esac
    python3 -m venv "$way"
    "$way/bin/pip" install --quiet "${install[@]}"
    [ "$way" != small ] || "$way/bin/pip" install --quiet --no-deps lexloom-*.whl
    test "$(echo "barev dzez" | "$way/bin/lexloom" translit)" = "բարև ձեզ"
    if [ "$way" != small ]; then
        "$way/bin/lexloom" init "$way project"
        (cd "$way project" && "../$way/bin/lexloom" run --quiet all && test -s results/report.html)
    fi
    echo "$way: ok, $(du -sh "$way" | cut -f1)"
done
