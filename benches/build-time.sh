#!/usr/bin/env bash
# How much CPU time declarations add to `cargo check`, in a fresh crate with cargo's defaults.
# Fails if 100 pipelines of 10 parts add 2 s or more, or if a part costs twice as much in a long
# pipeline as in a short one. Each figure is the least of RUNS (default 3) checks from scratch.
set -euo pipefail
export LC_ALL=C

root=$(cd "$(dirname "$0")/.." && pwd)
crate=${CARGO_TARGET_DIR:-$root/target}/build-time
mkdir -p "$crate/src"
cd "$crate"
export CARGO_TARGET_DIR=$crate/target
cp "$root/Cargo.lock" .
cat >Cargo.toml <<TOML
[package]
name = "build-time"
edition = "2024"

[dependencies]
health-pipeline = { path = "$root" }

[workspace]
TOML

# Writes $1 units of $2 parts. Of every ten, six are rules, two shields and two handlers.
declare_units() {
    echo 'pub use health_pipeline::prelude::*;'
    echo '#[derive(Clone, Default, HealthPart)] pub struct Marker;'
    local unit part rules shields handlers
    for ((unit = 0; unit < $1; unit++)); do
        rules='' shields='' handlers=''
        for ((part = 0; part < $2; part++)); do
            case $((part % 10)) in
                0 | 2 | 4) rules+="p$part: Armor, " ;;
                1 | 3 | 5) rules+="p$part: Affinity, " ;;
                6) shields+="p$part: Overheal, " ;;
                7) shields+="p$part: Capacity, " ;;
                *) handlers+="p$part: Marker, " ;;
            esac
        done
        echo "#[health_pipeline(rules = [$rules], shields = [$shields], handlers = [$handlers])]"
        echo "pub struct Unit$unit;"
    done
}

# Prints the user and system seconds that checking those units takes.
seconds() {
    local run TIMEFORMAT='%U %S'
    for ((run = 0; run < ${RUNS:-3}; run++)); do
        declare_units "$1" "$2" >src/lib.rs
        rm -rf target/debug/incremental/build_time-*
        { time cargo check --quiet 2>&3; } 3>&2 2>&1 || exit 1
    done | awk '{ print $1 + $2 }' | sort -n | sed -n 1p
}

declare_units 1 10 >src/lib.rs
cargo check --quiet
empty=$(seconds 0 0)

for shape in '100 10' '200 10' '50 20' '25 40' '10 100'; do
    read -r units parts <<<"$shape"
    total=$(seconds "$units" "$parts")
    echo "$units $parts $total"
done | awk -v empty="$empty" '
    BEGIN { print "pipelines  parts each  added CPU s  ms per part" }
    {
        added = $3 - empty
        per_part = 1000 * added / ($1 * $2)
        printf "%9d  %10d  %11.2f  %11.2f\n", $1, $2, added, per_part
        if (NR == 1) { first = per_part; if (added >= 2) miss = "100 pipelines add 2 s or more" }
        if (per_part >= 2 * first) miss = "build time is not linear in parts"
    }
    END { if (miss) { print "missed: " miss; exit 1 } }'
