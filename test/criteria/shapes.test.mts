import { describe, expect, test } from 'vitest';
import { built } from '../format/compile.mts';
import { dedent } from '../support/index.mts';

const { parseCriteria } = built('format/criteria/read');
const read = (text, name?) => parseCriteria(dedent(text), name);
/** A derived id's hash is left out. */
const listed = (text, name?) =>
  read(text, name).map(({ id, line, text: words }) => `${line} ${id.replace(/-[\da-f]{6}$/, '-#')}: ${words}`);

describe('ids as written', () => {
  test('in items, headings, paragraphs and at the end of a line', () => {
    expect(
      listed(`
        ---
        title: Checkout
        ---
        # Checkout

        - **AC-1** Given a mug, when the shopper pays,
          then the shop says "Paid".
        - [x] AC-2: The cart is kept
        - \`AC-3\` — Orders are listed
        - ~~AC-4: withdrawn~~

        ### AC-005: Refunds
        - **Given** a paid order
        - **When** it is refunded
        - **Then** it shows \`Refunded\`

        ## More
        AC-6: One line
        AC-7：Another, which
        is wrapped

        **AC 8.1: Coupons**

        Given a coupon
        When it has expired
        Then it is refused

        ## Acceptance criteria
        1. Tax is shown (AC-9)
        2. CART-10: Totals add up
        3. UTF-8 names are kept
      `),
    ).toEqual([
      '6 AC-1: Given a mug, when the shopper pays, then the shop says "Paid".',
      '8 AC-2: The cart is kept',
      '9 AC-3: Orders are listed',
      '12 AC-005: Refunds: Given a paid order When it is refunded Then it shows `Refunded`',
      '18 AC-6: One line',
      '19 AC-7: Another, which is wrapped',
      '22 AC-8.1: Coupons: Given a coupon When it has expired Then it is refused',
      '29 AC-9: Tax is shown',
      '30 CART-10: Totals add up',
      '31 utf-8-names-#: UTF-8 names are kept',
    ]);
  });

  test('a mention of an id is no second criterion', () => {
    expect(
      listed(`
        ## Acceptance criteria
        - AC-1: It opens
        - AC-2: It closes

        AC-1 and AC-2 need a server.

        ## Results
        | Criterion | Result |
        |---|---|
        | AC-1 | passed on Monday |

        <!-- - AC-3: not yet -->
        \`\`\`js
        // AC-4: in code
        \`\`\`
      `),
    ).toEqual(['2 AC-1: It opens', '3 AC-2: It closes']);
  });

  test("a story's id is not its criteria's", () => {
    const text = '# Acceptance criteria\n## US-1: Cart\n- It adds\n- It removes\n## S2: Orders\n- Given a, then b\n';
    expect(listed(text)).toEqual(['3 adds-#: It adds', '4 removes-#: It removes', '5 S2: Orders: Given a, then b']);
  });

  test('an id that restarts in each story belongs to neither', () => {
    const ids = read('## Cart\n- AC-1: It adds\n- AC-2: It removes\n## Orders\n- AC-1: It lists\n').map(({ id }) => id);
    expect(ids).toEqual(['cart/AC-1', 'AC-2', 'orders/AC-1']);
  });
});

const SPEC_KIT = `
  # Feature Specification: Loans

  **Status**: Draft

  ## User Scenarios & Testing *(mandatory)*

  ### User Story 1 - Borrow a book (Priority: P1)

  A member borrows a book.

  **Why this priority**: It is the point of a library.

  **Acceptance Scenarios**:

  1. **Given** a free book, **When** a member clicks **Borrow**, **Then** it is listed under "My loans"
  2. **Given** five loans, **When** a member borrows a sixth,
     **Then** it is refused

  ---

  ### User Story 2 - Return a book (Priority: P2)

  **Acceptance Scenarios**:

  1. **Given** a loan, **When** it is returned, **Then** the book is free
  2. **Given** [initial state], **When** [action], **Then** [expected outcome]

  ### Edge Cases

  - What happens when a book is lost?

  ## Requirements

  - **FR-001**: System MUST keep each loan

  ### Key Entities

  - **Loan**: a book and a member
`;

test('Spec Kit', () => {
  expect(listed(SPEC_KIT)).toEqual([
    '15 free-book-member-#: Given a free book, When a member clicks Borrow, Then it is listed under "My loans"',
    '16 five-loans-member-#: Given five loans, When a member borrows a sixth, Then it is refused',
    '25 loan-returned-book-#: Given a loan, When it is returned, Then the book is free',
  ]);
  expect(read(SPEC_KIT)[0]).toMatchObject({
    derived: true,
    group: 'User Story 1 - Borrow a book (Priority: P1)',
    quoted: ['My loans', 'Borrow'],
  });
});

test('an inserted item, new numbers and new wrapping change no id', () => {
  const edited = SPEC_KIT.replace(
    '1. **Given** a free',
    '1. **Given** a ban, **When** x, **Then** y\n  2. **Given**\n     a free',
  );
  const ids = (text) => read(text).map(({ id }) => id);
  expect(ids(edited).slice(1)).toEqual(ids(SPEC_KIT));
  expect(ids(SPEC_KIT.replaceAll('. **', '.\u00a0**'))).toEqual(ids(SPEC_KIT));
});

test('Kiro and EARS, past a glossary', () => {
  expect(
    listed(`
      # Requirements Document
      ## Glossary
      - **Timer**: the part that SHALL count down
      ## Requirements
      ### Requirement 1
      **User Story:** As a cook, I want a timer, so that eggs are right.
      #### Acceptance Criteria
      1. WHEN the cook starts it THEN the Timer SHALL count down
      2. THE Timer SHALL ring at zero
      ### Requirement 2
      #### Acceptance Criteria
      1. IF it is paused THEN the Timer SHALL blink
    `),
  ).toEqual([
    '8 cook-starts-timer-#: WHEN the cook starts it THEN the Timer SHALL count down',
    '9 timer-ring-zero-#: THE Timer SHALL ring at zero',
    '12 paused-timer-blink-#: IF it is paused THEN the Timer SHALL blink',
  ]);
  expect(listed('# Timer\n- WHEN it ends, the timer SHALL ring\n- The timer shall be red\n- An idea\n')).toHaveLength(
    2,
  );
});

test('OpenSpec', () => {
  expect(
    listed(`
      ## ADDED Requirements
      ### Requirement: Export
      The system SHALL export notes.
      #### Scenario: Empty notebook
      - **WHEN** there is no note
      - **THEN** the file is empty
      #### Scenario: Success
      - **WHEN** there is one
      - **THEN** it is written
      ### Requirement: Import
      #### Scenario: Success
      - **WHEN** a file is given
      - **THEN** it is read
      ## REMOVED Requirements
      #### Scenario: Fax
      - **WHEN** x
    `),
  ).toEqual([
    '4 empty-notebook: Empty notebook: WHEN there is no note THEN the file is empty',
    '7 requirement-export/success: Success: WHEN there is one THEN it is written',
    '11 requirement-import/success: Success: WHEN a file is given THEN it is read',
  ]);
});

test('checkboxes under a bold label, and alone', () => {
  const issue = `
    **Steps**
    - open the page

    **Acceptance criteria:**
    - [ ] Search ignores case
    - [x] Filters
      - [ ] by year
      - [ ] by author
    - Results show:
      - the title

    **Design**
    - use the blue theme

    ## Tasks
    - [ ] write the index
  `;
  expect(read(issue).map(({ text }) => text)).toEqual([
    'Search ignores case',
    'by year',
    'by author',
    'Results show: the title',
  ]);
  expect(read(issue.replace('[ ] Search', '[x] Search'))).toEqual(read(issue));
  expect(listed('# Search\n- [ ] It finds books\n- a remark\n')).toEqual(['2 finds-books-#: It finds books']);
});

test('tables', () => {
  expect(
    listed(`
      | ID | Criterion | Status |
      |---|---|---|
      | AC-1 | A \`a\\|b\` name is kept | done |

      | # | Given | When | Then |
      |---|---|---|---|
      | 1 | no stock | one is ordered | "Sold out" shows |

      | Term | Meaning |
      |---|---|
      | stock | what is there |
    `),
  ).toEqual([
    '3 AC-1: A `a|b` name is kept',
    '7 no-stock-one-#: Given: no stock; When: one is ordered; Then: "Sold out" shows',
  ]);
});

test('Given, When and Then as items or lines of their own', () => {
  expect(
    read(`
      ## Acceptance criteria
      - Given a guest
      - When they pay
      - Then they are asked to sign in
      - And the cart stays
      - When a member pays, no question is asked

      Given a closed shop
      When anyone pays
      Then it is refused
      Given a sale
      Then prices drop

      ### Receipts
      A receipt is sent by mail.
    `).map(({ text }) => text),
  ).toEqual([
    'Given a guest When they pay Then they are asked to sign in And the cart stays',
    'When a member pays, no question is asked',
    'Given a closed shop When anyone pays Then it is refused',
    'Given a sale Then prices drop',
    'Receipts: A receipt is sent by mail.',
  ]);
});

describe('Gherkin', () => {
  test('in a file, with a background, a rule, a tag and examples', () => {
    const feature = `
      Feature: Parking
        Background:
          Given an open gate
        @smoke @AC-7
        Scenario: Short stay
          Then it is "free"
        Rule: Fees
          Scenario Outline: Long stay
            Then <hours> cost <fee>
            Examples:
              | hours | fee |
              | 2     | 3   |
    `;
    expect(listed(feature, 'a.feature')).toEqual([
      '5 AC-7: Short stay: Given an open gate Then it is "free"',
      '8 long-stay: Long stay: Given an open gate Then <hours> cost <fee> Examples: | hours | fee | | 2 | 3 |',
    ]);
  });

  test('in fences, whole or in part', () => {
    expect(
      listed(`
        \`\`\`gherkin
        Scenario: Entry
          When a car comes
          Then the gate opens
        \`\`\`

        \`\`\`gherkin
        Given a full lot
        When a car comes
        Then the gate stays shut
        \`\`\`

        ### AC-3
        \`\`\`gherkin
        Then a light shows
        \`\`\`
      `),
    ).toEqual([
      '2 entry: Entry: When a car comes Then the gate opens',
      '8 full-lot-car-#: Given a full lot When a car comes Then the gate stays shut',
      '13 AC-3: Then a light shows',
    ]);
  });

  test('in Korean and Chinese, with or without a language line', () => {
    expect(listed('기능: 주차\n  시나리오: 입차\n    만약 차가 온다\n    그러면 문이 열린다\n', 'a.feature')).toEqual([
      '2 입차: 입차: 만약 차가 온다 그러면 문이 열린다',
    ]);
    expect(listed('# language: zh-CN\n功能：停车\n  场景：进场\n    当车来了\n    那么门打开\n', 'a.feature')).toEqual([
      '3 进场: 进场: 当车来了 那么门打开',
    ]);
  });

  test('a mistake has its line', () => {
    expect(() => read('Feature: A\n  Scenario: B\n    Given c\n    Thn d\n', 'a.feature')).toThrow(
      expect.objectContaining({ code: 'gherkin_syntax', line: 4, message: expect.stringContaining('"Thn d"') }),
    );
  });
});

test('Korean and Chinese', () => {
  const korean = read(`
    ## 용어 정의
    - **장바구니**: 담은 상품
    ## 3. 인수 조건 (필수)
    - [ ] '저장'을 누르면 "저장됨"이 표시된다
    - AC-2: 빈 제목은 거절된다
    ## 참고
    - 디자인 문서
  `);
  expect(korean).toMatchObject([{ line: 4, quoted: ['저장', '저장됨'] }, { id: 'AC-2' }]);
  const chinese = read(`
    ## 术语表
    - **System**：订单系统
    ### 需求 1：下单
    **用户故事：** 作为顾客，我希望下单
    **验收标准：**
    1. WHEN 用户点击「提交」THEN 系统 SHALL 显示“成功”
    2. **AC-2：**库存不足时
       提示缺货
  `);
  expect(chinese).toMatchObject([
    { line: 6, quoted: ['提交', '成功'] },
    { id: 'AC-2', text: '库存不足时 提示缺货' },
  ]);
});

test('a product may be about notes or tasks', () => {
  expect(listed('# Notes\n- [ ] It saves\n')).toEqual(['2 saves-#: It saves']);
  expect(listed('# App\n## Tasks\n- AC-1: It adds\n- a remark\n## Out of scope\n- AC-2: It syncs\n')).toEqual([
    '3 AC-1: It adds',
  ]);
});

test('requirements count where there is nothing firmer', () => {
  expect(listed('## Requirements\n- **FR-001**: It MUST save\n- FR-002: It loads\n')).toEqual([
    '2 FR-001: It MUST save',
    '3 FR-002: It loads',
  ]);
});

test.each([
  ['prose', '# Ideas\nWe talked about the shop.\n\n- a blue logo\n- faster pages\n'],
  ['an empty section', '## Acceptance criteria\n\n- [ ] TBD\n- [ ] <criterion>\n- Criterion 1\n- ...\n'],
  [
    'a template',
    '1. **Given** [state], **When** [action], **Then** [outcome]\n\n- **FR-006**: System MUST sign in via [which]\n',
  ],
  ['nothing', ''],
])('%s has no criteria', (_, text) => {
  expect(read(text)).toEqual([]);
});

test('deep nesting is read to a limit, and too many criteria are refused', () => {
  expect(read(`${'>'.repeat(50_000)} x\n${'- '.repeat(50_000)}y\n\n- AC-1: it works\n`).length).toBeLessThan(2);
  const many = Array.from({ length: 2001 }, (_, index) => `- AC-${index}: it works\n`).join('');
  expect(() => read(many)).toThrow('more than 2000 criteria');
});

describe('scenarios under headings with ids', () => {
  const ids = (text, name?) => read(text, name).map(({ id }) => id.replace(/-[\da-f]{6}$/, '-#'));

  test('keep those ids, under any title, and beside notes that speak of them', () => {
    const body = `
      ## Test Scenarios
      ### S1: Sign in
      Priority: Must
      Given a member
      When they sign in
      Then "Hello" shows

      Given a stranger
      When they sign in
      Then "No" shows
      ### S2: AC-E2E-2 - Sign out
      - Given: a member
      - Then: the session ends
      ### Scenario S3: Idle
      The session ends after an hour.
      ### AC-LOCK-OUT: Three tries
      The account locks.
      ## Oracle Acceptance Notes
      - S1: compare the whole text
      - \`AC-E2E-2\` rejects a kept cookie
      - no tolerance
      ## Results
      - S3 passed

      | Ids | Why |
      |---|---|
      | AC-E2E-2 ~ AC-E2E-3 | blockers |`;
    for (const title of ['Members', 'SPEC-ACCOUNT-001 수락 기준', 'SPEC-7: Acceptance Criteria']) {
      expect(ids(`\n      # ${title}${body}`)).toEqual(['S1', 'AC-E2E-2', 'S3', 'AC-LOCK-OUT']);
    }
    expect(read(body)[0].quoted).toEqual(['Hello', 'No']);
  });

  test('a group or a story gives way to what it holds', () => {
    const steps = 'Given a cart, when it is paid, then it is empty';
    expect(ids(`# Acceptance\n## S1: Cart\n### S1.1: Pay\n${steps}\n### S1.2: Keep\nIt is kept.`)).toEqual([
      'S1.1',
      'S1.2',
    ]);
    expect(ids(`## US-1: Cart\n- ${steps}`)).toEqual(['cart-paid-empty-#']);
    expect(ids(`## S1: Cart\n**Acceptance criteria**\n- ${steps}`)).toEqual(['cart-paid-empty-#']);
  });

  test('a requirement is not lost for being worded unlike its neighbours', () => {
    expect(ids('- FR-1: WHEN it is paid THE shop SHALL say so\n- FR-2: The cart is kept')).toEqual(['FR-1', 'FR-2']);
  });

  test('a task that counts the items of a list is no criterion', () => {
    const text = '## Acceptance Criteria\n1. Tea is sold\n## Tasks / Subtasks\n- [ ] AC-1: add the route';
    expect(ids(text)).toEqual(['tea-sold-#']);
  });

  test('Gherkin scenarios count for each of their tags', () => {
    const text =
      'Feature: F\n@AC-1 @AC-2\nScenario: a\nThen x\n@AC-1\nScenario: b\nThen y\n@AC-3\nRule: r\nExample: c\nThen z';
    expect(listed(text, 'a.feature')).toEqual([
      '3 AC-1: a: Then x; b: Then y',
      '3 AC-2: a: Then x',
      '10 AC-3: c: Then z',
    ]);
  });
});

describe('items that are no list to Markdown', () => {
  const texts = (text) => parseCriteria(`## Acceptance criteria\n\n${text}`).map((one) => one.text);

  test.each([
    ['• ', '• '],
    ['①', '②'],
    ['1、', '2、'],
    ['（1）', '（2）'],
    ['a) ', 'b) '],
    ['1.1 ', '1.2 '],
    ['☐ ', '☑ '],
    ['    - ', '    - '],
  ])('%s', (first, second) => {
    expect(texts(`${first}Tea is\nsold\n${second}Milk is free`)).toEqual(['Tea is sold', 'Milk is free']);
  });

  test('HTML lists and tables, ticks, and numbered titles', () => {
    const both = ['Tea & milk', 'Sugar'];
    expect(texts('<ul><li>Tea &amp; milk</li>\n<li>\n<p>Sugar</p></li></ul>')).toEqual(both);
    expect(texts('✅ Tea & milk\n✅ Sugar')).toEqual(both);
    expect(texts('### 1. Tea & milk\n### 2. Sugar')).toEqual(both);
    expect(texts('**1. Tea**\nIt is sold.\n\n**2. Milk**\nIt is free.')).toEqual([
      'Tea: It is sold.',
      'Milk: It is free.',
    ]);
    const rows = '<tr><th>Id</th></tr>\n<tr><td>AC-1</td><td>Tea</td></tr><tr><td>AC-2</td><td>Milk</td></tr>';
    expect(listed(`<table>${rows}</table>`)).toEqual(['2 AC-1: Tea', '2 AC-2: Milk']);
  });

  test('a table of cases keeps its ids, and two stories may count from 1 under headings', () => {
    const table = '| ID | 기대 결과 |\n|--|--|\n| TC-01 | 홈이 보인다 |';
    expect(listed(table)).toEqual(['3 TC-01: 홈이 보인다']);
    const stories = '## A\n### AC-1: Tea\nIt is sold.\n## B\n### AC-1: Milk is free';
    expect(read(stories).map(({ id }) => id)).toEqual(['a/AC-1', 'b/AC-1']);
  });

  test('a wrapped line that starts with a number stays in its sentence', () => {
    expect(texts('AC-1: The page loads in\n2.5 Seconds')).toEqual(['The page loads in 2.5 Seconds']);
  });
});
