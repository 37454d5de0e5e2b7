#!/usr/bin/env bash
# Installs what `npm run test:windows` needs and lacks: Debian's Wine, and Node for Windows.
set -euo pipefail
cd "$(dirname "$0")/../.."

node=$PWD/node_modules/.cache/windows-node

if [ ! -f "$node/node.exe" ]; then
  if ! command -v micromamba >/dev/null; then
    echo 'micromamba is missing. Install it: this test gets Node for Windows with it.' >&2
    exit 1
  fi
  micromamba create --yes --quiet --prefix "$node" --platform win-64 \
    --override-channels --channel conda-forge nodejs=22
fi

if ! command -v wine >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends wine wine64 >/dev/null
fi
