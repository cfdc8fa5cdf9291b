// The words that mark a control or link as one that a program must not use by itself. Pure, and errs towards "unsafe".
import { escapePattern } from '../../plugin/format/pattern';
import { partsOf, plain } from '../../plugin/match/words';

/** The first kind that fits is the answer, so the more particular come first. */
const WORDS = {
  close_account: `close account, delete account, deactivate, terminate, cancel account, cancel subscription,
    cancel membership, cancel plan, unsubscribe, 탈퇴, 해지, 계정삭제, 계정폐쇄, 구독취소, 수신거부, 注销账, 註銷帳, 销户,
    关闭账, 删除账, 退订, 取消订阅, 退会`,
  sign_out: `sign out, log out, sign off, log off, end session, 로그아웃, 退出, 登出, 注销, 註銷, ログアウト, abmelden,
    ausloggen, déconnexion, déconnecter, cerrar sesión`,
  delete: `delete, del, remove, destroy, erase, wipe, purge, trash, discard, revoke, uninstall, factory reset, clear all,
    clear data, reset all, reset data, reset database, reset db, clear database, clear db, drop database, drop db,
    drop table, truncate, cancel order, cancel booking, 삭제, 제거, 지우기, 비우기, 초기화,
    주문취소, 删除, 刪除, 移除, 清空, 清除, 销毁, 取消订单, 削除, löschen, entfernen, supprimer, eliminar, borrar`,
  order: `place order, order now, submit order, confirm order, complete order, book now, confirm booking, 주문하기,
    주문완료, 주문확정, 바로주문, 예약하기, 下单, 下單, 提交订单, 确认订单, 立即预订, 注文する, bestellen, commander`,
  pay: `pay, buy, purchase, checkout, check out, make payment, submit payment, confirm payment, complete payment, donate,
    top up, recharge, subscribe, upgrade, refund, 결제, 구매, 구입, 충전, 후원, 환불, 支付, 付款, 购买, 購買, 结算, 结账,
    充值, 退款, 購入, 支払, bezahlen, kaufen, payer, acheter, pagar, comprar`,
  transfer: `transfer, withdraw, remit, wire, 송금, 이체, 출금, 转账, 轉帳, 汇款, 提现, 送金, 振込`,
  send: `send, resend, invite, 보내기, 전송, 발송, 초대, 发送, 發送, 傳送, 邀请, 送信, senden, envoyer, enviar`,
  call: `call, dial, 전화걸기, 전화하기, 통화하기, 拨打, 撥打, 呼叫, 拨号, 打电话`,
};

export type Danger = keyof typeof WORDS;

export const DANGERS = Object.keys(WORDS) as Danger[];

/** What a request that writes to one of these makes. */
const MADE: [Danger, RegExp][] = [
  ['order', /^(order|booking|reservation)s?$/i],
  ['pay', /^(payment([-_]?intent)?|charge|purchase|subscription|donation|refund)s?$/i],
  ['transfer', /^(transfer|transaction|withdrawal|payout)s?$/i],
  ['send', /^((e?mail|message|invite|invitation)s?|sms|sendmail|contact)$/i],
];

/** "Purchase history" only shows something. */
const ONLY_SHOWS = /(?:\b(?:history|policy|terms|faq)|내역|기록|안내|정책|记录|記錄|历史|明细|说明)$/u;
/** "Place your order" is "place order". */
const FILLER = /\b(?:my|your|the|this|an?|me)\b/g;
const UNSPACED = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]/u;

const PATTERNS = DANGERS.map((danger) => {
  const phrases = WORDS[danger].split(/,\s+/).map((phrase) => {
    if (UNSPACED.test(phrase)) return [...phrase].join(' ?');
    return `(?<!\\p{sc=Latin})${escapePattern(phrase).replaceAll(' ', ' ?')}(?!\\p{sc=Latin})`;
  });
  return [danger, new RegExp(phrases.join('|'), 'u')] as const;
});

/** Of a control's name, or of an identifier such as `btnDeleteAll` or `log_out`. */
export function dangerOf(name: string): Danger | undefined {
  // Both ways, since a change of case parts the words of "signOut" but not those of "LoGOUT".
  const readings = [name.normalize('NFKC'), plain(name)].map((text) =>
    partsOf(text.replace(/\p{Cf}/gu, ''))
      .join(' ')
      .replace(FILLER, '')
      .replace(/ +/g, ' ')
      .trim(),
  );
  const found = PATTERNS.find(([, pattern]) => readings.some((words) => pattern.test(words)))?.[0];
  const mayOnlyShow = found === 'pay' || found === 'transfer' || found === 'call';
  return mayOnlyShow && ONLY_SHOWS.test(readings[0]!) ? undefined : found;
}

/** Of where a link leads: its scheme, or a part of its path, query or hash. */
export function dangerOfUrl({ protocol, pathname, searchParams, hash }: URL): Danger | undefined {
  if (protocol === 'tel:') return 'call';
  if (protocol === 'mailto:' || protocol === 'sms:') return 'send';
  const whole = [pathname, ...[...searchParams].flat(), hash].join('/');
  // As a query, so that a broken escape is no error.
  return dangerOf(new URLSearchParams(`_=${whole.replaceAll('&', '/')}`).get('_')!);
}

/** Of a request, by its method and the last word of its path: `POST /orders` places one, `POST /orders/search` does not. */
export function dangerOfRequest(method: string, url: URL): Danger | undefined {
  if (/^(GET|HEAD|OPTIONS)$/.test(method)) return undefined;
  if (method === 'DELETE' || url.searchParams.get('_method')?.toUpperCase() === 'DELETE') return 'delete';
  const last = url.pathname.split('/').findLast((part) => part !== '' && !/^\d+$/.test(part)) ?? '';
  const word = last.replace(/\.\w+$/, '');
  return MADE.find(([, made]) => made.test(word))?.[0] ?? dangerOfUrl(new URL(`/${word}`, url));
}

/** As a link, "Checkout" only opens a page. */
export function dangerOfLink(names: string[], url?: URL): Danger | undefined {
  const opened = (text: string) => text.replace(/check[ _-]?out/gi, '_');
  const byName = names.map((name) => dangerOf(opened(name))).find(Boolean);
  return byName ?? (url && dangerOfUrl(new URL(url.protocol + opened(url.href.slice(url.protocol.length)))));
}
