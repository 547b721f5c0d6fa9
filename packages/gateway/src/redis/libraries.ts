export interface Libraries {
  Queue: typeof import('bullmq').Queue;
  Worker: typeof import('bullmq').Worker;
  Redis: typeof import('ioredis').Redis;
}

/** They are optional peers, so that nobody who wants only the tags downloads them. */
export async function loadLibraries(): Promise<Libraries> {
  try {
    const [{ Queue, Worker }, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]);
    return { Queue, Worker, Redis };
  } catch (cause) {
    if (!/MODULE_NOT_FOUND/.test(String((cause as NodeJS.ErrnoException).code))) throw cause;
    throw new Error(
      'Redis needs two more packages. Install them beside shoptwin: npm install bullmq@6 ioredis@6',
      { cause },
    );
  }
}
