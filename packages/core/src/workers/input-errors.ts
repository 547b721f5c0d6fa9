import { transferHandlers } from 'comlink';
import { InputError, type Problem } from '../model/input-error.js';

interface Sent {
  problems?: readonly Problem[];
  value: { message: string };
}

let installed = false;

/** Has an `InputError` that is thrown on one side of Comlink keep its class on the other. Both must call it. */
export function sendInputErrors(): void {
  if (installed) return;
  installed = true;
  const plain = transferHandlers.get('throw')!;
  transferHandlers.set('throw', {
    canHandle: (thrown): thrown is unknown => plain.canHandle(thrown),
    serialize(thrown) {
      const [sent, transferred] = plain.serialize(thrown);
      const { value } = thrown as { value: unknown };
      return [
        { ...(sent as Sent), ...(value instanceof InputError && { problems: value.problems }) },
        transferred,
      ];
    },
    deserialize(sent) {
      const { problems, value } = sent as Sent;
      if (problems) throw Object.assign(new InputError('', problems), { message: value.message });
      return plain.deserialize(sent);
    },
  });
}
