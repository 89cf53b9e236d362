#!/usr/bin/env bash
# The demo, the console and the README's backtest of one's own file, from a wheel and from a git URL, each in a new environment outside the checkout.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
uv=$checkout/.venv/bin/uv
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp "$checkout/tests/system/docs/invoices.csv" .
own_file=$(sed -n '/^decisis init today/,/^decisis diff/p' "$checkout/README.md")

"$uv" build -q --wheel --out-dir wheel "$checkout"
for source in wheel/*.whl "git+file://$checkout"; do
  "$checkout/.venv/bin/python" -m venv --clear env
  env/bin/pip install -q --no-compile -c "$checkout/requirements-dev.txt" "$source"
  env/bin/decisis demo | grep VERIFIED
  env/bin/python "$checkout/scripts/check_console.py" env/bin/decisis
  rm -rf today
  PATH=$work/env/bin:$PATH bash -ec "$own_file" | grep 1,250.50
done

# From source on a machine without Node.js, where the path holds only the environment's own programs.
PATH=$work/env/bin env/bin/pip install -q --no-compile --no-deps --force-reinstall "$checkout"
env/bin/python "$checkout/scripts/check_console.py" env/bin/decisis absent
