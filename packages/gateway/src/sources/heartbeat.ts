/** OPC UA and MTConnect report only changes, so while a server answers, a machine's silence is no sign of trouble. */
import type { Message } from '@shoptwin/core/live/message.js';

/** Milliseconds. */
export const HEARTBEAT_INTERVAL = 5000;

export const HEARTBEAT_RULE = { type: 'heartbeat', topic: '{machine}/Heartbeat' } as const;

/** It is standing, so that it does not move the twin's time away from the plant's. */
export function heartbeatOf(machine: string): Message {
  return { topic: `${machine}/Heartbeat`, value: true, isStanding: true };
}
