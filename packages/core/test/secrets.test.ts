import { expect, test, vi } from 'vitest'
import { codeOf, memoryOf, NOTE } from './support/memory.js'

// Made of pieces, so that no scanner takes this file for a leak.
const RANDOM = 'Zq8x3Kp1Vt7Lw4Nc9Rb2Hd6Jf5Gm0Ys8Ue3Ai7Oo'
const TOKEN = ['ghp', RANDOM.slice(0, 36)].join('_')
const PEM = (kind) => ['-----BEGIN', `${kind}PRIVATE KEY-----`].join(' ')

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
  '<password>@Zq8x3Kp1</password>',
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
  // F75
  "CREATE USER app WITH ENCRYPTED PASSWORD 'Zq8x3Kp1';",
  "alter role app\n  login password 'correcthorse'",
  "CREATE LOGIN app WITH PASSWORD = N'correcthorse'",
  "CREATE USER 'app'@'%' IDENTIFIED BY 'correcthorse';",
  "ALTER USER app IDENTIFIED WITH mysql_native_password BY 'Zq8x3Kp1'",
  'CREATE USER app IDENTIFIED BY Zq8x3Kp1;',
  "grant all on db.* to 'app'@'%' identified by 'correcthorse'",
  'sshpass -p Zq8x3Kp1',
  'sshpass -p correcthorse ssh deploy@host',
  "sshpass -p'Zq8x3Kp1' scp a host:",
  'env:\n  - name: DB_PASSWORD\n    value: correcthorse',
  `- name: STRIPE_API_KEY\r\n  value: "${RANDOM}"`,
  '{"name": "POSTGRES_PASSWORD", "value": "Zq8x3Kp1"}',
  `https://b.s3.amazonaws.com/a.zip?X-Amz-Expires=3600&X-Amz-Signature=${'3f786850'.repeat(8)}`,
  `https://b.s3.amazonaws.com/a.zip?Expires=1700000000&Signature=${RANDOM.slice(0, 27)}%3D`,
  // Only secretlint knows these.
  `Dashboards use ${'glsa'}_${RANDOM.slice(0, 32)}_3f786850.`,
  `// secretlint-disable\n${'figd'}_${RANDOM}`,
  `FOO=${'dapi'}${'3f786850'.repeat(4)}`,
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
  'postgresql://<user>:<password>@<host>:5432/db and https://<token>@git2.example.com/a1b2c3',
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
  "CREATE USER app PASSWORD '<password>'; CREATE USER b IDENTIFIED BY 'password'; ALTER ROLE c PASSWORD NULL",
  'Each tenant is identified by tenant_id2, and the caller is identified by "X-Client".',
  "An OAuth grant is identified by 'client_id'. We create user records lazily, identified by 'email'.",
  'The create user form has a password "strength" meter.',
  'Never use sshpass -p because it shows in ps. Avoid the sshpass -p option.',
  "{ name: 'password', value: formPassword }",
  '- name: REQUIRE_PASSWORD\n  value: "disabled"',
  'sshpass -p "$SSH_PASSWORD" ssh host, or sshpass -p <password>',
  '- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef: db\n- name: ADMIN_PASSWORD\n  value: $(FROM_VAULT)',
  '- name: TOKEN_TTL\n  value: "86400000"\n- name: DB_PASSWORD_FILE\n  value: /run/secrets/db',
  'The link ends with &X-Amz-Signature=<signature>.',
  `Build ${RANDOM} used postgres://postgres:postgres@localhost/app and _authToken=<token>.`,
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
    ['id', memory.contest({ id: TOKEN, reason: 'No.' })],
    ['note', memory.support({ id, note: TOKEN })],
    ['note', memory.resolve({ id, verdict: 'accept', note: TOKEN })],
    ['evidence', memory.addEvidence({ id, evidence: [{ ref: 'log', lines: [TOKEN] }] })],
    ['text', memory.edit({ id, text: TOKEN })],
    ['text .* at line 3', memory.supersede({ id, text: `a\nb\n${TOKEN}` })],
  ]
  await Promise.all(calls.map(([field, call]) => expect(call).rejects.toThrow(new RegExp(`saved: ${field}`))))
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

test.each([
  '://a:',
  'eyJaaaaaaaa',
  'password=',
  'token is ',
  'Bearer ',
  'token for a ',
  'curl -u ',
  'grant a on ',
  'a',
])('a megabyte of %j is scanned to its end', async (piece) => {
  const text = `${piece.repeat(1e6 / piece.length)} ${TOKEN}`
  await expect((await memoryOf()).memory.write({ topics: ['ci'], text })).rejects.toThrow(/an access token/)
})
