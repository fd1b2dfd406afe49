// The words in which programmers name calls. They are English whatever the page's language, and
// differ from those on buttons: "get" reads here, and "list" is as often a thing as a verb.
import type { Effect } from '../../model/effect';

const words = (list: string) => new Set(list.trim().split(/\s+/));

/** These read, and are no thing that could be made. */
export const READS = words(`get describe fetch retrieve find lookup search suggest autocomplete
  autosuggest typeahead preview render validate browse inspect estimate calculate compare
  enumerate exists geocode has is can lint spellcheck`);

/** These read as verbs, but "add list" and "save query" use them as nouns. */
export const MAY_READ = words(`list query view show load read count check filter select parse
  aggregate diff stat download translate explain`);

/** These read where they end a dotted name, as in "users.info". In a path they may be set. */
export const VIEWS = words(`info history stats statistics counts counters members replies logs
  details summary suggestions results version whoami echo status usage`);

/** Verbs that change something, and are seldom nouns. `unknown` is a change that could be anything. */
export const CHANGES: [Effect, Set<string>][] = [
  [
    'destroy',
    words(`delete del destroy remove rm erase purge wipe discard expunge truncate prune terminate
      unlink uninstall deregister unregister leave`),
  ],
  ['money', words('pay buy donate withdraw renew')],
  [
    'security',
    words(`grant revoke authorize authorise deauthorize impersonate rotate regenerate ban unban
      kick promote demote logout signout signin signup authenticate unshare`),
  ],
  [
    'send',
    words(`send resend sendmail submit publish unpublish notify approve reject decline accept
      subscribe unsubscribe follow unfollow unlike upvote downvote react retweet reblog join assign
      unassign reopen deploy announce`),
  ],
  ['write', words('save autosave put upsert mark')],
  [
    'unknown',
    words(`create add insert append set unset edit modify write rename move replace apply enable
      disable activate deactivate start stop restart cancel abort close reset clear restore undelete
      unarchive execute exec invoke register attach detach associate disassociate toggle generate
      confirm verify acknowledge ack allocate claim consume dequeue pop acquire increment decrement
      reserve redeem resolve dismiss hide unhide mute unmute unpin unstar unblock unlock untag ensure
      init initialize initiate make reorder duplicate clone convert migrate install resume pause
      suspend finalize finish complete reindex rebuild flush revert undo touch connect disconnect
      persist receive take use new`),
  ],
];

/** These change something as verbs, but "get order" and "list import jobs" use them as nouns. */
export const MAY_CHANGE: [Effect, Set<string>][] = [
  ['destroy', words('trash drop empty merge')],
  ['money', words('checkout purchase order charge refund payout bid')],
  ['security', words('login')],
  ['send', words('post comment reply forward share invite like vote tweet broadcast upload')],
  ['write', words('update patch')],
  [
    'unknown',
    words(`change import export run build sync copy archive pin star block lock tag flag commit push
      release schedule transfer trigger process refresh link open store record request book sign
      answer report favorite watch test index track log capture upgrade`),
  ],
];

/** What a call is about, in the singular. */
export const THINGS = {
  money: words('payment order purchase checkout charge refund payout donation booking transfer'),
  secret: words(
    `password passwd passphrase token secret credential key apikey passkey otp totp mfa`,
  ),
  access: words('permission role collaborator acl owner ownership webhook member'),
  shared: words(`comment message reply post tweet mail email sms invitation invite issue review
    reaction submission announcement`),
  own: words(`draft autosave preference pref cart basket wishlist bookmark layout theme`),
  account: words('account me'),
  address: words('url uri link'),
  /** To "read" one of these is to mark it as read. */
  unread: words(`notification message subscription thread conversation chat inbox mail email room
    channel entry article feed alert history mention story all item comment post topic discussion`),
  /** Posting to /search/alerts makes one. */
  kept: words(`saved alert history subscription index indices recent favorite setting config
    synonym template job click feedback event log filter view document`),
};

/** Checking anything else, such as a box or a domain, may store the result. */
export const CHECKED = words(`status availability available exist existence name username slug
  permission access health version update spelling duplicate conflict`);

/** A verb after one of these is a second thing that the call does, as in "getOrCreate". */
export const JOINS = words('and or then');
/** These say nothing of a call, at its end. */
export const TAILS = words(
  'continue batch bulk multi many all json php aspx ashx do ajax api async',
);
