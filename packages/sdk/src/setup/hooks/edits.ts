import { isObject } from '@mootbook/core/driver'

/** VS Code ignores matchers and calls the hook for every tool. */
const EDIT_TOOLS: readonly unknown[] = [
  'Edit',
  'MultiEdit',
  'NotebookEdit',
  'Write',
  'apply_patch',
  'write_file',
  'replace',
  'create_file',
  'replace_string_in_file',
  'multi_replace_string_in_file',
  'insert_edit_into_file',
]
const PATH_KEYS: readonly string[] = ['file_path', 'filePath', 'notebook_path', 'path']
const PATCH_KEYS: readonly string[] = ['command', 'input', 'patch']
const PATCH_HEADER: RegExp = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm
const PATH: RegExp = /^[ -~\xa0-\uffff]{1,4096}$/
const MOST_FILES = 50

function pathsIn(input: unknown): unknown[] {
  return isObject(input) ? PATH_KEYS.map((key) => input[key]) : []
}

function patchedPaths(input: unknown): unknown[] {
  const patches = isObject(input) ? PATCH_KEYS.flatMap((key) => input[key]) : [input]
  return patches.flatMap((patch) =>
    typeof patch === 'string' ? Array.from(patch.matchAll(PATCH_HEADER), ([, path]) => path?.trim()) : [],
  )
}

/** The paths that a tool call changes, as the host wrote them. */
export function editedFiles(tool: unknown, input: unknown): string[] {
  if (!EDIT_TOOLS.includes(tool)) return []
  const replacements = isObject(input) && Array.isArray(input.replacements) ? input.replacements : []
  const paths = tool === 'apply_patch' ? patchedPaths(input) : [input, ...replacements].flatMap(pathsIn)
  return [...new Set(paths)]
    .filter((path): path is string => typeof path === 'string' && PATH.test(path))
    .slice(0, MOST_FILES)
}
