import { inspect } from 'node:util'
import { expect, test } from 'vitest'
import { resolveAddress } from '../src/database/address.js'
import { createPostgresStore } from '../src/index.js'

// These only read addresses. Nothing connects.

test.each([
  ['', 'the form'],
  ['mysql://ann:tusk42@db.invalid/app', 'the form'],
  ['host=db.invalid password=tusk42', 'the form'],
  ['postgres://ann:12/tusk42@db.invalid/app', 'Percent-encode'],
  ['postgres://ann:12/a?tusk42=b@db.invalid/app', 'Percent-encode'],
  ['postgres://ann:tusk42%@db.invalid/app', 'Percent-encode'],
  ['postgres://ann:tusk42@db.invalid:port/app', 'cannot be read'],
  ['postgres://ann:tusk42@db.invalid/app?port=tusk42', 'port'],
  ['postgres://ann:tusk42@db.invalid/app?port=1,2', 'one for each host'],
  ['postgres://ann:tusk42@db.invalid/app?hostaddr=tusk42', 'IP address'],
  ['postgres://ann:tusk42@db.invalid/app?sslmode=tusk42', 'sslmode'],
  ['postgres://ann:tusk42@db.invalid/app?sslMode=require', '"sslMode"'],
  ['postgres://ann:tusk42@db.invalid/app?service=tusk42', 'service'],
  ['postgres://ann:tusk42@db.invalid/app?sslcertmode=require', 'sslcertmode'],
  ['postgres://ann:tusk42@db.invalid/app?sslsni=0', 'sslsni'],
  ['postgres://ann:tusk42@db.invalid/app?min_protocol_version=3.2', 'min_protocol_version'],
  ['postgres://ann:tusk42@/app?host=/no/such&requirepeer=postgres', 'requirepeer'],
])('%j is refused, and not quoted', async (url, cause) => {
  const error = await (async () => createPostgresStore({ url, name: 'kb' }))().catch((each) => each)
  expect(error).toMatchObject({ code: 'BAD_CONFIG', message: expect.stringContaining(cause) })
  expect(inspect(error)).not.toMatch(/tusk42|db\.invalid/)
})

test.each([
  ['db.invalid/app', [true], { sslmode: 'verify-full', sslrootcert: 'system' }],
  ['db.invalid/app?sslrootcert=/ours.crt', [true], { sslmode: 'verify-full', sslrootcert: '/ours.crt' }],
  ['db.invalid/app?sslmode=prefer', [true, false], { sslmode: 'prefer' }],
  ['localhost/app', [true, false], {}],
])('%s falls back to plain text only if it says so, or stays on this machine', (rest, attempts, settings) => {
  expect(resolveAddress(`postgres://${rest}`)).toMatchObject({ servers: [{ attempts }], settings })
})

test('escapes are undone, and space around the URL is dropped', () => {
  expect(resolveAddress(' postgresql://a%40b:p%2Fq?#+%25@db.invalid:6543,[::1]/my%20db\r\n')).toMatchObject({
    user: 'a@b',
    settings: { password: 'p/q?#+%' },
    servers: [
      { target: 'db.invalid', port: 6543 },
      { target: '::1', port: 5432 },
    ],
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
