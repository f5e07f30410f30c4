// SHIM
export { escapeMarkdown as literal, quoteMarkdown as quote } from '@mootbook/core/view'
