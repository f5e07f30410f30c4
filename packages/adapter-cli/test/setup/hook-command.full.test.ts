import { describe } from 'vitest'
import { testShell } from './shells.js'

describe.each(['bash', 'zsh', 'pwsh'])('F46 in %s', (shell) => testShell(shell))
