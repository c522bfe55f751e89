#!/bin/sh
# Measures how soon each runner reaches the faults of rare_test.go, on one core, in a
# module of its own. It prints a line for each run, and keeps the logs in that module.
#
#	sh testdata/tutorial/measure.sh [SECONDS [RUNS [RUNNERS]]]
set -eu
seconds=${1:-20}
runs=${2:-3}
runners=${3:-props rapid fuzz fuzz-unminimised fuzz-padded}
endless=1000000000 # more checks than any run has time for

here=$(cd "$(dirname "$0")" && pwd)
nerode=$(cd "$here/../.." && pwd)
module=$(mktemp -d)
cd "$module"
cp "$here/rare_test.go" "$nerode/go.sum" .
go mod init example.com/rare 2>/dev/null
go mod edit -replace "github.com/nerode/nerode=$nerode"
go mod tidy
go test -c -o plain.test
go test -c -fuzz . -o fuzz.test # only this one pays for counting coverage
export GOMAXPROCS=1

fuzz() {
	"$module/fuzz.test" -test.run '^$' -test.fuzz . -test.parallel 1 -test.fuzztime "${seconds}s" \
		-test.fuzzcachedir corpus "$@"
}

run() {
	case $runner in
	props) "$module/plain.test" -test.run Props -budget "${seconds}s" -rapid.seed "$seed" "$@" ;;
	rapid) "$module/plain.test" -test.run Rapid -test.timeout "${seconds}s" -rapid.checks "$endless" \
		-rapid.seed "$((seed * endless))" "$@" ;; # rapid counts up from its seed, so these lie far apart
	fuzz) fuzz "$@" ;;
	fuzz-unminimised) fuzz -test.fuzzminimizetime 0 "$@" ;;
	fuzz-padded) fuzz -test.fuzzminimizetime 0 -pad "$@" ;;
	esac
}

echo "logs: $module"
echo "fault runner run outcome seconds learner-runs folders case"
for fault in shallow word table; do
	for runner in $runners; do
		for seed in $(seq "$runs"); do
			# Each run starts with no corpus, fail file or fixture.
			mkdir -p "$module/$fault-$runner-$seed/nerode-failures"
			cd "$module/$fault-$runner-$seed"
			echo "missed - 0" >progress # until the test's first note
			run -fault "$fault" >log 2>&1 || true # finding the fault fails the test
			folders=$(find nerode-failures -name case.json | wc -l)
			shrunk=$(sed -n 's/^ *case  *//p' log | tail -n 1)
			echo "$fault $runner $seed $(cat progress) $folders $shrunk"
		done
	done
done
