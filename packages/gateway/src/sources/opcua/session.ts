/** Opens a session with the security that was asked for, and never with less. */
import { X509Certificate } from 'node:crypto';
import { resolve } from 'node:path';
import type { Address } from '@shoptwin/core/live/reconnect.js';
import type { ClientSession, EndpointDescription, OPCUAClient, OPCUAClientOptions } from 'node-opcua';
import type { Library } from './library.js';

export const MODES = { none: 'None', sign: 'Sign', encrypt: 'SignAndEncrypt' } as const;
export type Security = keyof typeof MODES;

export interface Server extends Address {
  security: Security;
  pki: string;
}

/** The strongest first. Basic128Rsa15 and Basic256 are deprecated. */
const POLICIES = ['Aes256_Sha256_RsaPss', 'Basic256Sha256', 'Aes128_Sha256_RsaOaep', 'None'];
/** Milliseconds. A session that we could not close holds one of the server's few places for this long. */
const SESSION_TIMEOUT = 30_000;

/** What it opens is given to `closeLater`, in order. */
export async function openSession(
  opcua: Library,
  { url, username, password = '', security, pki }: Server,
  closeLater: (close: () => Promise<void>) => void,
): Promise<{ client: OPCUAClient; session: ClientSession }> {
  // The folder is read again for each connection, so a certificate can be trusted without a restart.
  const certificates = new opcua.OPCUACertificateManager({ rootFolder: pki, disableFileWatchers: true });
  // Or the first client to disconnect would dispose of it.
  certificates.referenceCounter++;
  closeLater(() => ((certificates.referenceCounter = 0), certificates.dispose()));
  await certificates.initialize();

  const connect = async (options: OPCUAClientOptions): Promise<OPCUAClient> => {
    const client = opcua.OPCUAClient.create({
      applicationName: 'shoptwin',
      clientCertificateManager: certificates,
      connectionStrategy: { maxRetry: 0 },
      // A server often knows itself by another name than we do.
      endpointMustExist: false,
      requestedSessionTimeout: SESSION_TIMEOUT,
      ...options,
    });
    closeLater(() => client.disconnect());
    await client.connect(url.href);
    return client;
  };

  let client = await connect({});
  const { securityMode, securityPolicyUri, serverCertificate } = choose(
    opcua,
    await client.getEndpoints(),
    security,
  );
  if (security !== 'none') {
    await client.disconnect();
    const status = await certificates.checkCertificate(serverCertificate);
    if (!status.isGood()) throw new Error(distrust(status.name, serverCertificate, pki));
    client = await connect({ securityMode, securityPolicy: securityPolicyUri!, serverCertificate }).catch(
      (error) => {
        error.message += ` The server may have to be told to trust our certificate, in ${resolve(pki, 'own/certs')}.`;
        throw error;
      },
    );
  }
  const { UserName, Anonymous } = opcua.UserTokenType;
  const session = await client.createSession(
    username === undefined ? { type: Anonymous } : { type: UserName, userName: username, password },
  );
  closeLater(() => session.close());
  return { client, session };
}

function choose(opcua: Library, endpoints: EndpointDescription[], security: Security): EndpointDescription {
  const offered = (mode: Security): EndpointDescription[] =>
    (mode === 'none' ? POLICIES.slice(-1) : POLICIES.slice(0, -1)).flatMap((policy) =>
      endpoints.filter(
        ({ securityMode, securityPolicyUri }) =>
          securityMode === opcua.MessageSecurityMode[MODES[mode]] &&
          securityPolicyUri?.endsWith(`#${policy}`),
      ),
    );
  const [best] = offered(security);
  if (best) return best;
  const others = (Object.keys(MODES) as Security[]).filter((mode) => offered(mode).length > 0);
  throw new Error(
    `The server does not offer the security "${security}", but ${others.map((mode) => `"${mode}"`).join(' and ') || 'only deprecated policies'}.`,
  );
}

function distrust(status: string, chain: Buffer, pki: string): string {
  if (status !== 'BadCertificateUntrusted') return `The server's certificate is refused: ${status}.`;
  const thumbprint = new X509Certificate(chain).fingerprint.replaceAll(':', '').toLowerCase();
  return (
    `The server's certificate is not trusted. If its SHA-1 thumbprint should be ${thumbprint}, ` +
    `move its file from ${resolve(pki, 'rejected')} to ${resolve(pki, 'trusted/certs')}.`
  );
}
