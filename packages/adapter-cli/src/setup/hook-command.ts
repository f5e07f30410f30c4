// The command line of a host's hook. It is committed, so it must do nothing for a teammate who has no `moot`.
import { shellLine } from './command.js'
import type { HookSettings } from './hosts.js'

/**
 * Hosts run one line through sh, or on Windows through PowerShell, which has no `/dev/null` and may have no `||`.
 * So each gets its own half. To sh, `\"` does not end a string, which makes the first half an argument of `set`.
 * PowerShell runs that half and exits. The second is a group because Cursor appends its input as a here-document.
 */
function forBothShells(words: readonly string[], isPiped: boolean): string {
  const call = shellLine(words)
  // PowerShell parses this half too, and takes a quoted first word for an expression.
  const inSh = `{ ${/^["']/.test(call) ? 'command ' : ''}${call}; exit 0; } 2>/dev/null`
  // These characters cannot be quoted for both shells at once.
  if (/["'$`]/.test(words.join())) return inSh
  const quoted = call === words.join(' ') ? call : `& '${words.join("' '")}'`
  // Piped input reaches only the first command, and `set` keeps it in the variable that is named `\`.
  const inPowerShell = isPiped ? `gv '\\' -ValueOnly | ${quoted}` : quoted
  return `set "\\"; try { ${inPowerShell} } catch {}; exit 0; '"\\'; ${inSh}`
}

/** The settings of a hook that runs `words`, and exits 0 in silence where their program is missing. */
export function hookCommand({ windows }: HookSettings, words: readonly string[]): Record<string, string> {
  if (windows !== 'own key') return { command: forBothShells(words, windows === 'piped') }
  const call = shellLine(words)
  // The space is for cmd.exe, which passes the rest on as arguments.
  return { command: `${call} 2>/dev/null || exit 0`, commandWindows: `${call} ; exit 0` }
}
