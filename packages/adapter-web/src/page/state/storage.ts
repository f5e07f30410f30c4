type Area = 'localStorage' | 'sessionStorage'

/** A browser may refuse storage, or have it full. What it refuses is kept until the page is left. */
const unsaved: Map<string, string | null> = new Map()

export function recall(area: Area, name: string): string | null {
  try {
    return unsaved.has(name) ? (unsaved.get(name) ?? null) : window[area].getItem(`mootbook.${name}`)
  } catch {
    return null
  }
}

export function keep(area: Area, name: string, value: string | null): void {
  try {
    if (value === null) window[area].removeItem(`mootbook.${name}`)
    else window[area].setItem(`mootbook.${name}`, value)
    unsaved.delete(name)
  } catch {
    unsaved.set(name, value)
  }
}
