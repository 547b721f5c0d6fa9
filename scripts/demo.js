import { serve } from './serve.js';

const { origin } = await serve({ port: Number(process.env.PORT ?? 5173) }).catch((error) => {
  if (error.code !== 'EADDRINUSE') throw error;
  return serve();
});
console.log(`The demo is at ${origin}/`);
