// The pure matcher, on a screen with a heading and one control whose name changes.
import { describe, expect, test } from 'vitest';
import { settleByValue } from '../../plugin/match/by-value';
import { decide } from '../../plugin/match/decide';
import { proposeTargets } from '../../plugin/match/proposals';
import { describeLook, type ElementLook } from '../../plugin/match/survey';

const look = (role: string, name: string, more: Partial<ElementLook> = {}): ElementLook => ({
  role,
  name,
  text: name,
  tag: role,
  place: '0.1.1',
  visible: true,
  enabled: true,
  ...more,
});
const heading = look('heading', 'Shop', { place: '0.1.0' });
const pairs = (text: string) =>
  text
    .trim()
    .split(/\s*[;\n]\s*/)
    .map((pair) => pair.split(' > ') as [string, string]);

/** The verdicts with and without memory. All but the name stays the same, so the name has to decide. */
function verdicts(role: string, old: string, now: string) {
  const screen = (name: string) => ({
    elements: [heading, look(role, name, { id: 'x', heading: 'Shop', label: name })],
  });
  const question = { target: { role, name: old, exact: true }, now: screen(now) };
  return [decide({ ...question, before: { ...screen(old), chosen: 1 } }).verdict, decide(question).verdict];
}

describe('a button', () => {
  test.for(
    pairs(`Pay > Pay now; Sign in > Log in; Save > Save changes; Submit > Send; Remove > Delete; Next > Continue
      Add to cart > Add to bag; New project > Create project; Place order > Complete purchase; Submit > Save
      Checkout > Proceed to checkout; Search > Search products; Pay > Pay $20; Log out > Sign out; Save > SAVE
      Clear completed > Remove completed; Clear completed > Clear done; Add > Add item; Apply > Apply coupon
      Save changes > Save; Send message > Send; Checkout > Check out now; Add to cart > Add; Sign up > Create account
      \uf00c Save > Save \uf105; 결제 > 지금 결제하기; 저장 > 변경사항 저장; 로그인 > Sign in; 장바구니 담기 > 장바구니에 추가
      支付 > 立即支付; 登录 > 登入; 提交 > 发送; 加入购物车 > 添加到购物车; Save > Enregistrer`),
  )('follows %s to %s', ([old, now]) => {
    expect(verdicts('button', old, now)).toEqual(['moved', 'moved']);
  });

  test.for(
    pairs(`Pay > Skip payment; Pay > Pay later; Save > Cancel; Save > Delete; Save > Don’t save; Save > Save draft
      Sign in > Sign out; Sign in > Sign up; Sign in > Sign in with Google; Next > Back; Accept > Decline; Yes > No
      Follow > Unfollow; Save > Saving…; Save > Saved; Delete > Delete all; Add to cart > Add to wishlist
      Add to cart > Sold out; Add to cart > Cart; Open INV-1 > Open INV-2; Pay $20 > Pay $25; Pay $20 > Pay €20
      Cart (1) > Cart (0); Pay > checkout.pay; Pay > {{label}}; Pay > undefined; Save > Publish; Save > Supprimer
      Subscribe > Unsubscribe; Lock > Unlock; Checkout > Continue shopping; Show password > Hide password; + > -
      Turn on > Turn off; Zoom in > Zoom out; Open > Close; Open ticket > Reopen ticket; Send > Resend; Buy > Sell
      Deposit > Withdraw; Buy Teapot > Buy Mug; Sort ascending > Sort descending; Make public > Make private; Pay > Pay by invoice
      결제 > 결제 취소; 로그인 > 로그아웃; 저장 > 저장 안 함; 저장 > 임시 저장; 다음 > 이전; 저장 > 저장됨
      登录 > 退出登录; 登录 > 注册; 保存 > 不保存; 下一步 > 上一步; 支付 > 跳过支付; 删除 > 全部删除`),
  )('does not follow %s to %s', ([old, now]) => {
    expect(verdicts('button', old, now)).not.toContain('moved');
  });
});

describe('a field', () => {
  test.for(
    pairs('Email > E-mail address; Name > Full name; Coupon > Promo code; 이메일 > 이메일 주소; 密码 > 请输入密码'),
  )('follows %s to %s', ([old, now]) => {
    expect(verdicts('textbox', old, now)).toEqual(['moved', 'moved']);
  });

  test.for(
    pairs(`Email > Confirm email; Password > New password; First name > Last name; Address > Address 2; Email > Phone
      Billing address > Shipping address; Start date > End date; From > To; 비밀번호 > 비밀번호 확인; 密码 > 确认密码`),
  )('does not follow %s to %s', ([old, now]) => {
    expect(verdicts('textbox', old, now)).not.toContain('moved');
  });
});

test.for(
  pairs(
    'Order confirmed > Order failed; Teapot > Mug; Order 1 > Order 2; Welcome, Ada > Welcome, Bob; Welcome, Ada > Welcome',
  ),
)('a heading is not followed from %s to %s', ([old, now]) => {
  expect(verdicts('heading', old, now)).not.toContain('moved');
});

test('a memory of what the target no longer names is ignored', () => {
  const now = { elements: [heading, look('button', 'Pay')] };
  expect(decide({ target: 'Refund', now, before: { ...now, chosen: 1 } }).verdict).toBe('gone');
});

test('proposals go from role and name to CSS, keep the frame, and never count', () => {
  const proposals = proposeTargets(look('button', 'Pay', { id: 'pay', testId: 'pay' }), {
    css: '.x',
    nth: 2,
    frame: 'Card',
  });
  const order = proposals.map((proposal) => Object.keys(proposal)[0]);
  expect([...new Set(order)]).toEqual(['role', 'text', 'test_id', 'css']);
  for (const proposal of proposals) expect(proposal).toMatchObject({ frame: 'Card' });
  expect(JSON.stringify(proposals)).not.toContain('nth');
});

test('a look is described without its icon', () => {
  expect(describeLook(look('button', '\uf00c Pay now'))).toBe('button "Pay now"');
});

test.for([
  ['tab', 'Closed', 'Resolved'],
  ['button', 'Generate report', 'Build report'],
  ['button', 'Work it out', 'Calculate'],
])('with memory, the %s %j may become %j', ([role, old, now]) => {
  expect(verdicts(role, old, now)[0]).toBe('moved');
});

test('"no." after a word is a number, not a refusal', () => {
  expect(verdicts('textbox', 'Card number', 'Card no.')).toEqual(['moved', 'moved']);
});

test.for([
  ['Paid 12.50', ['Paid 12.50'], [], 'moved'],
  ['12.50', ['12.50'], [], 'gone'],
  ['Paid 12.50', ['Paid 12.50', 'Paid 12.50'], [], 'gone'],
  ['Paid 12.50', ['Paid 12.50'], ['Paid 12.50', 'Paid 12.50'], 'gone'],
] as const)('an expectation of %j, on a page with %j that had %j, is %s', ([text, now, before, verdict]) => {
  const screen = (texts) => ({ elements: texts.map((shown, index) => look('text', shown, { place: `0.${index}` })) });
  const question = { target: { test_id: 'receipt' }, now: screen(now), before: screen(before) };
  expect(settleByValue({ verdict: 'gone' }, { text, whole: true }, question).verdict).toBe(verdict);
});
