#!/usr/bin/env bash
# Prints one random board from an archive. Set FLEETGEN to use an installed binary.
set -euo pipefail
if (($# < 1)); then
  echo "usage: $0 ARCHIVE [flags of 'fleetgen sample']" >&2
  exit 2
fi
exec "${FLEETGEN:-$(dirname "$0")/fleetgen}" sample "$@"
