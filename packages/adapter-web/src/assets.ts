import { readFileSync } from 'node:fs'

/** Reads a file of the built page. The path is right both from `src` and from `dist`. */
export function readAsset(
  name: 'live.js' | 'site.js' | 'page.css' | 'icon.svg' | 'THIRD-PARTY-NOTICES.txt',
): Buffer {
  return readFileSync(new URL(`../dist/page/${name}`, import.meta.url))
}

/** Forbids inline code, other origins, and turning a string into markup or script. */
export function securityPolicy(connect: "'self'" | "'none'"): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    `connect-src ${connect}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join('; ')
}

/** Marks a folder's index.html as that of a site which we wrote. */
export const GENERATOR = '<meta name="generator" content="Mootbook">'

/** The page's HTML, which holds nothing from memory. Classic scripts and relative paths let it work from file://. */
export function pageHtml(scripts: readonly string[], csp: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${GENERATOR}
<meta http-equiv="Content-Security-Policy" content="${csp}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="referrer" content="no-referrer">
<meta http-equiv="x-dns-prefetch-control" content="off">
<title>Mootbook</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="page.css">
${scripts.map((name) => `<script defer src="${name}"></script>`).join('\n')}
</head>
<body><noscript>This page needs JavaScript.</noscript></body>
</html>
`
}
