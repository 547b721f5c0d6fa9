import { onInterrupt } from './interrupt.js';

export const SPREAD_HELP = 'run on the machines where `shoptwin work` serves this Redis';

/** Does the work with its replications on the workers of a Redis, if a URL is given. */
export async function spreadOver<Result>(
  url: string | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  if (url === undefined) return work();
  const { useRedis } = await import('@shoptwin/gateway/redis/index.js');
  const redis = await useRedis(url, { onNotice: console.error });
  const forget = onInterrupt((signal) => void redis.close().then(() => process.kill(process.pid, signal)));
  try {
    return await work();
  } finally {
    await redis.close();
    forget();
  }
}
