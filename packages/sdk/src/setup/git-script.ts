// The script that adds memory to a commit. It is plain shell, so that it works in a git client that has no `moot`
// on its PATH, and it lives in git's own folder, where no clone can change it.
import { CONFIG_FILE } from '@mootbook/node'
import { BUILT_IN } from '../config/built-in.js'
import { shellLine } from './command.js'

export const SCRIPT_NAME = 'mootbook-commit'

/** For a pre-commit hook. It may be committed, since it does nothing in a clone where init has not run. */
export const HOOK_LINE: string = `sh "$(git rev-parse --git-common-dir)/${SCRIPT_NAME}" 2>/dev/null || true`

/** Ends each line that init adds to a file. It also keeps a carriage return from a checkout out of the command. */
export const LINE_MARK = ' # Mootbook'

/** The script, for the projects that `projectLines` name. `program` is the path of the `moot` script. */
export function buildScript(projectLines: readonly string[], program: string | undefined): string {
  const restore = program
    ? `${shellLine([process.execPath, program])} hook git || moot hook git`
    : 'moot hook git'
  const stores = [...BUILT_IN.values()]
  const paths = [CONFIG_FILE, ...new Set(stores.flatMap(({ git }) => git?.paths ?? []))]
  const editedInPlace = stores.flatMap(({ git }) => git?.editedInPlace ?? []).map((path) => `*${path}*`)
  return String.raw`#!/bin/sh
# Made by moot init. The pre-commit hook runs it, to add new memory to the commit.

# A merge, rebase, cherry-pick or revert commits only what it brings.
[ -z "$GIT_REFLOG_ACTION" ] || exit
dir=$(git rev-parse --git-dir)
for state in MERGE_HEAD CHERRY_PICK_HEAD REVERT_HEAD rebase-merge rebase-apply; do
  [ ! -e "$dir/$state" ] || exit
done

case $GIT_INDEX_FILE in
  # "git commit -a". Git drops this index if the commit fails.
  */index.lock) ;;
  # A plain commit. With nothing staged, it is about to fail or only rewords.
  */index) git diff --cached --quiet && exit ;;
  # "git commit <path>" has a temporary index, and the real one would not learn of the addition.
  *) exit ;;
esac

# Memory that "git clean" took is put back from its safety copy. Node starts only if some may be missing:
# a copy has no file, or is of a file that is edited in place, which can lose single lines.
missing=$( (cd "$(dirname "$0")/mootbook/uncommitted" && find . -name '*.jsonl') | cut -d / -f 3- |
  while IFS= read -r name; do
    case $name in (${editedInPlace.join('|') || '""'}) ;; (*) [ -f "$name" ] && continue ;; esac
    echo "$name"
  done)
if [ -n "$missing" ]; then
  { ${restore}; } </dev/null >/dev/null
fi

# Adds a project's new and changed memory, with the marks that a migration leaves, and its config if that is new.
# A staged file that has changed since is added again, or the commit would get text that a purge has erased.
# Ignored files, and those that the user is taking out of git, stay out.
add() {
  git --no-optional-locks --no-literal-pathspecs status --porcelain --untracked-files=all --no-renames -- \
    ${paths.map((path) => `"$1${path}"`).join(' ')} |
    awk '{ path = substr($0, 4) } /^D/ { removed[path] = 1 } /^.M.*\.json"?$/ { next }
      /^(\?\?|.M)/ && !removed[path] { print path }' |
    git update-index --add --stdin
}

${projectLines.join('\n')}
`
}

/** The line that names a project, by its path from the repository's top with a closing slash. */
export function projectLine(prefix: string): string {
  return `add ${shellLine([`./${prefix}`.replace(/[*?[\\]/g, '\\$&')])}`
}
