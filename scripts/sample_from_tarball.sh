#!/usr/bin/env bash
# Takes random boards from an archive. Set FLEETGEN to use an installed binary.
set -euo pipefail
if (($# < 1)); then
  echo "usage: $0 ARCHIVE [COUNT (1000)] [OUTPUT (standard output)] [flags of 'fleetgen sample']" >&2
  exit 2
fi
archive=$1 count=1000 output=-
shift
if [[ ${1:--} != -* ]]; then count=$1 && shift; fi
if [[ ${1:--} != -* ]]; then output=$1 && shift; fi
exec "${FLEETGEN:-$(dirname "$0")/fleetgen}" sample "$archive" -n "$count" -o "$output" "$@"
