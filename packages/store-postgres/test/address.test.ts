import { inspect } from 'node:util'
import { expect, test } from 'vitest'
import { addressOf } from '../src/database/address.js'
import { createPostgresStore } from '../src/index.js'

// These only read addresses. Nothing connects.

test.each([
  ['', 'the form'],
  ['mysql://ann:tusk42@db.invalid/app', 'the form'],
  ['host=db.invalid password=tusk42', 'the form'],
  ['postgres://ann:12/tusk42@db.invalid/app', 'Percent-encode'],
  ['postgres://ann:12?tusk42@db.invalid/app', 'Percent-encode'],
  ['postgres://ann:12#tusk42@db.invalid/app', 'Percent-encode'],
  ['postgres://ann:tusk42@db.invalid:port/app', 'cannot be read'],
  ['postgres://ann:tusk42@db.invalid/app?port=tusk42', 'port'],
  ['postgres://ann:tusk42@/app', 'no host'],
  ['postgres://ann:tusk42@db.invalid/app?sslmode=prefer', 'sslmode'],
  ['postgres://ann:tusk42@db.invalid/app?sslmode=verify-ca', 'sslrootcert'],
  ['postgres://ann:tusk42@db.invalid/app?sslrootcert=ca.pem', 'absolute path'],
  ['postgres://ann:tusk42@db.invalid/app?sslrootcert=/no/such/tusk42', 'ENOENT'],
])('%j is refused, and not quoted', async (url, cause) => {
  const error = await (async () => createPostgresStore({ url, name: 'kb' }))().catch((each) => each)
  expect(error).toMatchObject({ code: 'BAD_CONFIG', message: expect.stringContaining(cause) })
  expect(inspect(error)).not.toMatch(/tusk42|db\.invalid/)
})

test.each([
  ['postgres://db.invalid/app', 'verified TLS'],
  ['postgres://127.0.0.1.invalid/app', 'verified TLS'],
  ['postgres://localhost/app?host=db.invalid', 'verified TLS'],
  ['postgres://localhost/app?ssl=true', 'verified TLS'],
  ['postgres://db.invalid/app?sslmode=require&sslrootcert=system', 'verified TLS'],
  ['postgres://db.invalid/app?sslmode=require', 'TLS, certificate not checked'],
  ['postgres://db.invalid/app?sslmode=disable', 'no TLS'],
  ['postgres://[::1]/app', 'no TLS'],
  ['postgres://ann@/app?host=/run/postgresql', 'no TLS'],
])('%s has %s', (url, protection) => {
  expect(addressOf(url).protection).toBe(protection)
})

test('escapes are undone, and space around the URL is dropped', () => {
  expect(addressOf(' postgresql://a%40b:p%2Fq%3F%25@db.invalid:6543/my%20db\r\n').config).toMatchObject({
    user: 'a@b',
    password: 'p/q?%',
    host: 'db.invalid',
    port: 6543,
    database: 'my db',
  })
})

test.each([
  { name: 'Capital' },
  { name: 'postgres://tusk42' },
  { name: undefined },
  { timeoutSeconds: 0 },
  { timeoutSeconds: '1; SELECT' },
  { poolSize: -1 },
])('%j is refused', (options) => {
  expect(() => createPostgresStore({ url: 'postgres://db.invalid/app', name: 'kb', ...options })).toThrow(
    expect.objectContaining({ code: 'BAD_CONFIG' }),
  )
})
