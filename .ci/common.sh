# shellcheck shell=bash
# What the steps share. They run from the project's root.

# A Maven repository that holds this build of constir, which must not reach the user's own.
# shellcheck disable=SC2034
repository=$PWD/target/ci-repository

mvn() {
  command mvn --batch-mode --no-transfer-progress "$@"
}

# Copies the source, without build output, to a directory $copy that lasts until the step ends.
copy_source() {
  copy=$(mktemp -d)
  trap 'rm -rf "$copy"' EXIT
  tar -c --exclude=target --exclude=.git . | tar -x -C "$copy"
}
