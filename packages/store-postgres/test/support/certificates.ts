const NEW_KEY = '-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes'

/**
 * Makes the authorities `ca` and `stranger`. The first signs `server`, for 127.0.0.1 and db.invalid, and `client`, for the
 * role "holder". `none.crl` and `stranger.crl` revoke nothing, and `revoked.crl` revokes the server's certificate.
 */
export async function makeCertificates({ run, put }) {
  const openssl = (line) => run('openssl', ...line.split(' '))
  const request = (name, more) => openssl(`req -x509 ${NEW_KEY} -keyout ${name}.key -out ${name}.crt ${more}`)
  const signed = '-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE'
  const asAuthority = (name, more) =>
    openssl(`ca -config ca.cnf -cert ${name}.crt -keyfile ${name}.key ${more}`)
  put('ca.cnf', '[ca]\ndefault_ca=own\n[own]\ndatabase=index.txt\ndefault_md=sha256\ndefault_crl_days=2\n')
  put('index.txt', '')
  for (const name of ['ca', 'stranger']) await request(name, `-subj /CN=${name}`)
  await request(
    'server',
    `-subj /CN=server ${signed} -addext subjectAltName=IP:127.0.0.1,DNS:db.invalid,DNS:127.0.0.9`,
  )
  await request('client', `-subj /CN=holder ${signed}`)
  await openssl('pkey -in client.key -aes256 -passout pass:sesame -out locked.key')
  await asAuthority('ca', '-gencrl -out none.crl')
  await asAuthority('stranger', '-gencrl -out stranger.crl')
  await asAuthority('ca', '-revoke server.crt')
  await asAuthority('ca', '-gencrl -out revoked.crl')
}
