import { describe, expect, test, vi } from 'vitest'
import { codeOf, memoryOf, NOTE } from './support/memory.js'

// Made of pieces, so that no scanner takes this file for a leak.
const RANDOM = 'Zq8x3Kp1Vt7Lw4Nc9Rb2Hd6Jf5Gm0Ys8Ue3Ai7Oo'
const TOKEN = ['ghp', RANDOM.slice(0, 36)].join('_')
const PEM = (kind) => ['-----BEGIN', `${kind}PRIVATE KEY-----`].join(' ')

describe('secrets', () => {
  test.each([
    `Use ${TOKEN} for CI.`,
    `github_pat_${RANDOM}`,
    `glpat-${RANDOM}`,
    `key=${'AKIA'}${RANDOM.slice(0, 16).toUpperCase()}`,
    `xoxb-12345678-${RANDOM}`,
    `sk-ant-api03-${RANDOM}`,
    `sk-${RANDOM}`,
    `sk_live_${RANDOM}`,
    `AIza${RANDOM}`,
    `//registry.example/:_authToken=npm_${RANDOM}`,
    `eyJ${RANDOM}.eyJ${RANDOM}.${RANDOM}`,
    `${PEM('RSA ')}\r\n${RANDOM}`,
    `{"private_key": "${PEM('')}\\n${RANDOM}"}`,
    `${PEM('OPENSSH ')} ${RANDOM}`,
    'postgres://app:hunter2@db.internal:5432/app',
    'redis://:Zq8x@cache',
    'https://bot:correcthorse@[::1]/repo.git',
    `curl -H "Authorization: Bearer ${RANDOM}"`,
    `https://hooks.slack.com/services/T0123ABCD/B0123ABCD/${RANDOM}`,
    'DB_PASSWORD=Zq8x3Kp1',
    'The admin password is hunter22.',
    `"apiKey": "${RANDOM}"`,
    `aws_secret_access_key = ${RANDOM.slice(0, 12)}/${RANDOM.slice(12)}`,
    `The SiYuan token is ${RANDOM.slice(0, 16).toLowerCase()}.`,
    `The API key for staging is ${RANDOM}`,
    'The password for the staging db is Zq8x3Kp1.',
    '**Password:** Zq8x3Kp1',
    `| token | ${RANDOM} |`,
    `Use token ${RANDOM} for now.`,
    `deploy --api-key ${RANDOM}`,
    'mysql -u root -pZq8x3Kp1 app',
    'curl -u admin:Zq8x3Kp1 https://ci.test',
    'machine ci.test login bot password Zq8x3Kp1',
    'Server=db;User Id=sa;Pwd=Zq8x3Kp1;',
    'Log in with user=sa pwd=Zq8x3Kp1',
    'https://db.test/login?user=sa&pwd=Zq8x3Kp1',
    '{"pwd": "Zq8x3Kp1"}',
    `Cookie: theme=dark; sessionid=${RANDOM.toLowerCase()}`,
    `Set-Cookie: connect.sid=s%3A${RANDOM}; Path=/`,
    `curl -b "_gh_sess=${RANDOM}" https://ci.test`,
    `JSESSIONID=${'3F786850'.repeat(4)}`,
    `{"auths":{"registry.test":{"auth":"${btoa('bot:correcthorse')}"}}}`,
    `_auth=${btoa('bot:correcthorse')}`,
    `.dockerconfigjson: ${btoa('{"auths":{"registry.test":{"auth":"Ym90OnB3"}}}')}`,
    'docker login -u bot -p Zq8x3Kp1 registry.test',
    '<password>Zq8x3Kp1</password>',
    String.raw`{\"password\":\"Zq8x3Kp1\"}`,
    `os.environ["API_KEY"] = "${RANDOM}"`,
    'DB_PASSWORD=correcthorsebattery',
    `SECRET_KEY_BASE=ed3${RANDOM.toLowerCase()}`,
    `APP_KEY=base64:${RANDOM}=`,
    'postgres://me@corp.test:Zq8x3Kp1@db/app',
    'postgres://app:%40Zq8x3Kp1@db/app',
    'postgres://postgres:postgres@localhost.corp.test/app',
    `https://${RANDOM}@git.test/a/b.git`,
    `https://maps.test/api?key=${RANDOM}`,
    `> ${PEM('RSA ')}\n> ${RANDOM}`,
    `"${PEM('')}\\n" +\n  "${RANDOM}"`,
  ])('F24: credential %# is refused, and not echoed', async (text) => {
    const { memory, stores } = await memoryOf()
    const error = await memory.write({ topics: ['ci'], text }).catch((thrown) => thrown)
    expect(error.code).toBe('SECRET')
    expect(error.message).not.toMatch(/zq8x|hunter|horse/i)
    expect((await stores.project.list()).entries).toEqual([])
  })

  test.each([
    'Read the token from API_TOKEN',
    'token: process.env.GITHUB_TOKEN2',
    `The password is \${DB_PASSWORD}, or $PGPASSWORD.`,
    'postgres://user:password@host/db or postgres://app:<password>@db or https://x:***@host',
    'http://localhost:3000/@scope/pkg and ssh://git@github.com:22/a/b and http://host:8080?to=a@b.c',
    'The password is argon2id-hashed; password: required. The password is 12-characters.',
    'Tokens start with ghp_ or sk-ant-, and keys with AKIA.',
    `A file that begins with ${PEM('')} must never be committed.`,
    'Fixed in 3f786850e387550fdab836ed7e6dc881de23001b; request 550e8400-e29b-41d4-a716-446655440000.',
    'secret: prod-db-credentials-2024, max_token=128000, token: getToken(user1)',
    'The secret is /run/secrets/db2.key. API key: https://console.example.com/keys2',
    'We use Bearer authentication-and-authorization, and task-runner-with-a-very-long-name-indeed.',
    'publicKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGx',
    'Locally it is postgres://postgres:postgres@localhost:5432/app.',
    `Pin docker://node:20@sha256:${'3f786850'.repeat(8)}`,
    `GITHUB_TOKEN=ghp_${'x'.repeat(36)} and OPENAI_API_KEY=sk-proj-your-key-goes-here`,
    'Password: 1Password. Or password: vault/team2/db. To reset a password: ops@example.com',
    'SET password = :password1, and in SQL Server password=@password',
    'PWD=/srv2 OLDPWD=/home/Ann2/src pwd=$(pwd) pwd=C:\\Users\\ann2 pwd=~ann2/src; pwd: /Users/ann/App2',
    'pwd = os.getcwd(), pwd=hashed_pw, and pwd is build2024 after the cd',
    'Set-Cookie: sessionid=<id>; Max-Age=31536000; Expires=Wed, 21 Oct 2026 07:28:00 GMT',
    'Cookie: session=$SESSION; _ga=GA1.2.1234567890.1700000000; experiment=a1b2c3d4e5f6a7b8c9',
    'The failing run had session_id=550e8400-e29b-41d4-a716-446655440000.',
    '{"auth": "oauth2ClientCredentials"}, auth: serviceAccountToken, _auth=dXNlcjpwYXNzd29yZA==',
    'docker login -u bot --password-stdin, then docker run -p 8080:80/tcp app; docker login -p $TOKEN',
    'second_pass = optimize2, token: oauth2AccessTokenV2',
    'The token bug was fixed in 3f786850e387550fdab836ed7e6dc881de23001b.',
    'Pass --password-stdin or --token $TOKEN, never --password <value>. mysql -u root -p app_2024',
    'The token for S3 is rotated daily; see https://wiki.test/page?key=token-rotation-2024-notes',
  ])('F24: %s is saved unchanged', async (text) => {
    expect((await (await memoryOf()).memory.write({ topics: ['ci'], text })).entry.text).toBe(text)
  })

  test('every field of every change is looked at, before anybody is asked', async () => {
    const approve = vi.fn(() => true)
    const { memory, stores } = await memoryOf({ project: 'ask' }, { approve })
    const { id } = (await stores.project.write(NOTE)).entry
    const calls = [
      ['topics', memory.write({ ...NOTE, topics: [TOKEN] })],
      ['claim', memory.write({ ...NOTE, claim: { subject: 'ci', predicate: 'uses', object: TOKEN } })],
      ['reason', memory.contest({ id, reason: TOKEN })],
      ['note', memory.support({ id, note: TOKEN })],
      ['note', memory.resolve({ id, verdict: 'accept', note: TOKEN })],
      ['evidence', memory.addEvidence({ id, evidence: [{ ref: 'log', lines: [TOKEN] }] })],
      ['text', memory.edit({ id, text: TOKEN })],
      ['text .* at line 3', memory.supersede({ id, text: `a\nb\n${TOKEN}` })],
    ]
    await Promise.all(
      calls.map(([field, call]) => expect(call).rejects.toThrow(new RegExp(`saved: ${field}`))),
    )
    expect(approve).not.toHaveBeenCalled()
    expect((await memory.history({ id })).events).toHaveLength(1)
  })

  test('the user can override, and no agent can', async () => {
    const secret = { topics: ['ci'], text: TOKEN }
    const { memory, call } = await memoryOf(undefined, { allowSecrets: true })
    expect((await call('write', secret)).text).toMatch(/^SECRET/)
    expect((await call('write', { ...secret, allowSecrets: true })).isError).toBe(true)
    expect(
      await codeOf((await memoryOf(undefined, { allowSecrets: true, agent: 'bot' })).memory.write(secret)),
    ).toBe('SECRET')
    expect((await memory.write(secret)).entry.text).toBe(TOKEN)
  })

  test('an entry that holds one can still be contested and purged', async () => {
    const { memory, stores } = await memoryOf()
    const { id } = (await stores.project.write({ topics: ['ci'], text: TOKEN })).entry
    await memory.contest({ id, reason: 'This is a secret.' })
    expect((await memory.remove({ ids: [id], purge: true })).entries[0].text).toBe('')
  })

  test.each(['://a:', 'eyJaaaaaaaa', 'password=', 'token is ', 'Bearer ', 'token for a ', 'curl -u ', 'a'])(
    'a megabyte of %j is scanned to its end',
    async (piece) => {
      const text = `${piece.repeat(1e6 / piece.length)} ${TOKEN}`
      await expect((await memoryOf()).memory.write({ topics: ['ci'], text })).rejects.toThrow(
        /an access token/,
      )
    },
  )
})

describe('repeats', () => {
  const RULE = { topics: ['git'], text: 'Always run the tests before pushing to main.' }

  test('F22: an exact repeat returns the live entry, also from parallel calls', async () => {
    const { memory } = await memoryOf()
    const respaced = { ...RULE, text: ' Always run the tests\r\nbefore pushing to main.\n', author: 'bob' }
    const [first, ...rest] = await Promise.all([
      memory.write(RULE),
      memory.write(respaced),
      ...Array.from({ length: 8 }, () => memory.write(RULE)),
    ])
    expect(rest).toEqual(Array(9).fill({ entry: first.entry, event: null, unsaved: [] }))
    expect((await memory.list()).entries).toHaveLength(1)
  })

  test('a repeat says what it did not save, and bad input is still refused', async () => {
    const { memory, call } = await memoryOf()
    await memory.write(RULE)
    const more = { ...RULE, topics: ['Git', 'ci'], kind: 'constraint', evidence: ['a talk'] }
    expect((await memory.write(more)).unsaved).toEqual(['topics', 'kind', 'evidence'])
    expect((await call('write', more)).text).toMatch(/says this already.*Not saved: topics, kind, evidence/)
    for (const bad of [{ confidence: 200 }, { typo: 1 }])
      expect(await codeOf(memory.write({ ...RULE, ...bad }))).toBe('INVALID_INPUT')
  })

  test('the same words under other topics or with another claim are stored, beside the earlier entry', async () => {
    const { memory } = await memoryOf()
    const { id } = (await memory.write(RULE)).entry
    for (const other of [{ topics: ['docs'] }, { claim: { subject: 'a', predicate: 'b', object: 'c' } }]) {
      const { event, similar } = await memory.write({ ...RULE, ...other })
      expect([typeof event, similar.at(-1).id]).toEqual(['string', id])
    }
  })

  test('F11: a retired text can be saved again', async () => {
    const { memory } = await memoryOf()
    const { id } = (await memory.write(RULE)).entry
    await memory.resolve({ id, verdict: 'retract' })
    const again = await memory.write(RULE)
    expect([again.entry.id === id, again.entry.status, again.similar]).toEqual([false, 'proposed', undefined])
  })

  test.each([
    [RULE.text, 'Run the test suite before you push to main'],
    ['Never commit directly to main', 'Do not push commits straight to the main branch'],
    ['Use pnpm for installs', 'Use npm for installs'],
    [
      'The API port is 8080, since lower ports need root and the proxy in front of it expects that one',
      'API port is 9090',
    ],
    ['部署之前必须清空缓存', '部署之前要清空缓存'],
  ])('F22: %s is pointed out to the writer of %s', async (earlier, text) => {
    const { memory, call } = await memoryOf()
    const { id } = (await memory.write({ topics: ['t'], text: earlier })).entry
    const { text: reply, data } = await call('write', { topics: ['t'], text })
    expect(data).toMatchObject({ entry: { text }, similar: [{ id, kb: 'project', author: 'ann' }] })
    expect(reply).toContain(`| ${earlier}`)
  })

  test('F23: a rival is shown, and nothing is overwritten or retired', async () => {
    const { memory } = await memoryOf()
    const write = (text) => memory.write({ topics: ['api'], text })
    const port = await write('API port is 8080')
    expect((await write('API logs are JSON')).similar).toBeUndefined()
    expect((await write('API port is 9090')).similar).toEqual([port.entry])
    expect((await memory.list()).entries.map(({ status }) => status)).toEqual(Array(3).fill('proposed'))
  })
})
