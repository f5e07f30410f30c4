export const SHORTCUTS: readonly [keys: string, what: string][] = [
  ['/', 'Search'],
  ['j k', 'Next and previous entry in the list'],
  ['Enter', 'Open it'],
  ['1 2 3', 'Entries, queue, graph'],
  ['s c r', 'Support, contest, resolve'],
  ['Ctrl+Enter', 'Send the form'],
  ['Esc', 'Leave the search, the form or the entry'],
  ['?', 'This list'],
]

/** On a phone, an open entry hides the list. */
export function isListCovered(): boolean {
  const list = document.querySelector('.list')
  return list !== null && getComputedStyle(list).visibility === 'hidden'
}

export function moveInList(step: 1 | -1): void {
  const links = [...document.querySelectorAll<HTMLElement>('.list :is(.card, a.node)')]
  const focused = links.indexOf(document.activeElement as HTMLElement)
  const from = focused >= 0 ? focused : links.findIndex((link) => link.hasAttribute('aria-current'))
  links[Math.max(0, Math.min(from + step, links.length - 1))]?.focus()
}

/** A control says which key works it, in `aria-keyshortcuts`. */
export function onKeyDown(event: KeyboardEvent): void {
  const { key, target, ctrlKey, metaKey, altKey } = event
  const isTyping = target instanceof Element && target.closest('input, textarea, select, form, dialog')
  if (isTyping || ctrlKey || metaKey || altKey || event.defaultPrevented) return
  const isInList = target instanceof Element && target.matches('.list :is(.card, a.node)')
  const control = [...document.querySelectorAll<HTMLElement>('[aria-keyshortcuts]')].find(
    (each) => each.getAttribute('aria-keyshortcuts') === key,
  )
  if (key === 'j' || (isInList && key === 'ArrowDown')) moveInList(1)
  else if (key === 'k' || (isInList && key === 'ArrowUp')) moveInList(-1)
  else if (control instanceof HTMLInputElement) {
    control.focus()
    control.select()
  } else if (control) control.click()
  else return
  event.preventDefault()
}
