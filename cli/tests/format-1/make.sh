#!/usr/bin/env bash
# Made the ledgers and the export in this folder. Its argument is `policy` as built at commit 18d9688.
# The secrets in events.jsonl are made up.
set -euo pipefail
cd "$(dirname "$0")"
policy=$1
scratch=$(mktemp -d)
export HOME=$scratch DSH_HOME=$scratch TZ=UTC

edit() {
  "$policy" ledger export --ledger "$1" | jq -r '.buckets[].signature' >"$scratch/signatures"
  grep -E 'pipx|^Bash|jest|a\.yml|build\.sh|vitest|^read|Qm7v' "$scratch/signatures" |
    xargs -d '\n' -n 1 "$policy" ledger mute --ledger "$1"
  "$policy" ledger delete --ledger "$1" "$(grep Vd8s "$scratch/signatures")"
}

"$policy" eval --ledger "$scratch/closed.db" events.jsonl >/dev/null
edit "$scratch/closed.db"
"$policy" ledger export --ledger "$scratch/closed.db" | jq . >export.json

# The same, by a process that is killed with the file open. Its rows are then only in the WAL.
coproc { exec "$policy" eval --ledger "$scratch/killed.db"; }
cat events.jsonl >&"${COPROC[1]}"
head -n "$(wc -l <events.jsonl)" <&"${COPROC[0]}" >/dev/null
edit "$scratch/killed.db"
kill -9 "$COPROC_PID"
wait

cp "$scratch"/{closed.db,killed.db,killed.db-wal} .
