/** What every source of a real plant gives, whatever its protocol. A mapping turns it into events. */
import type { Observable } from 'rxjs';

export interface Message {
  /** An MQTT topic; the path of a tag, with `/` between its parts; or empty. */
  topic: string;
  /** JSON's kinds of value. */
  value: unknown;
  /** When it was observed, by the source's clock, in milliseconds since 1970. */
  at?: number;
  /** That it is how things stood when the source was joined, and not a change: retained, a birth, or a first reading. */
  isStanding?: boolean;
  /** That nothing is now known of this topic, nor of those under it: bad quality, a death, or UNAVAILABLE. */
  isUnknown?: boolean;
  /** That its sender reports only changes, and its loss would be told. So silence means nothing. */
  isMinded?: boolean;
}

export type News =
  | {
      messages: Message[];
      /** Where to resume after these, for a source that can. It is stored with what they cause. */
      cursor?: string;
      /** Tells the sender that they are safe. With none, there is nobody to tell. */
      acknowledge?: () => void;
    }
  /** Something that could not be read. The source goes on. It too is acknowledged, or it would come for ever. */
  | { malformed: string; acknowledge?: () => void }
  /** The source has connected, or has lost its connection and is trying again. `cause` never holds a credential. */
  | { isConnected: boolean; cause?: string };

/** Connects when subscribed, reconnects by itself, and never errs for a fault of the network or of a message. */
export type Source = Observable<News>;
