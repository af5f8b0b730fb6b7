BEGIN TRANSACTION;
CREATE TABLE account_choices (
    backend TEXT PRIMARY KEY,
    label TEXT NOT NULL,
    previous TEXT
);
INSERT INTO "account_choices" VALUES('claude','work','personal');
CREATE TABLE account_moves (
    member_id TEXT PRIMARY KEY,
    label TEXT NOT NULL,
    launch INTEGER NOT NULL
);
INSERT INTO "account_moves" VALUES('mb-01MB86YKRX59EQW7FKVTBR5PWP','personal',1);
CREATE TABLE account_spellings (
    backend TEXT NOT NULL,
    home TEXT NOT NULL,
    spelling TEXT NOT NULL,
    PRIMARY KEY (backend, home)
);
INSERT INTO "account_spellings" VALUES('claude','/srv/accounts/personal','/srv/accounts/personal');
INSERT INTO "account_spellings" VALUES('claude','/srv/accounts/work','/srv/accounts/work');
CREATE TABLE accounts (
    backend TEXT NOT NULL,
    label TEXT NOT NULL,
    home TEXT NOT NULL,
    PRIMARY KEY (backend, label),
    UNIQUE (backend, home)
);
INSERT INTO "accounts" VALUES('claude','personal','/srv/accounts/personal');
INSERT INTO "accounts" VALUES('claude','work','/srv/accounts/work');
CREATE TABLE activities (
    member_id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    text TEXT NOT NULL
);
INSERT INTO "activities" VALUES('mb-01MB86YKRX59EQW7FKVTBR5PWP','tool_call','Bash: pytest -q');
CREATE TABLE allowances (
    project TEXT NOT NULL,
    path TEXT NOT NULL,
    kind TEXT NOT NULL,
    digest TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (project, path, kind, digest)
);
INSERT INTO "allowances" VALUES('/srv/shop','.env.test','env_file','',1.79879328848942804334e+09);
CREATE TABLE assignments (
    id TEXT PRIMARY KEY,
    run_id TEXT NOT NULL,
    task_id TEXT NOT NULL,
    member_id TEXT NOT NULL,
    member_name TEXT NOT NULL,
    role TEXT NOT NULL,
    kind TEXT NOT NULL,
    reviews TEXT,
    spawner_id TEXT,
    operation_id TEXT,
    project TEXT NOT NULL,
    state TEXT NOT NULL,
    summary TEXT,
    report TEXT,
    rounds INTEGER NOT NULL,
    mourned INTEGER NOT NULL,
    released INTEGER NOT NULL,
    created_at REAL NOT NULL,
    updated_at REAL NOT NULL
, worktree_id TEXT, idle_told_at REAL NOT NULL DEFAULT 0);
INSERT INTO "assignments" VALUES('as-01MB86YH9EG5HE1Z238QWZWYEK','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','tk-01MB86YH5XQ3RSZ3MZ15594DTB','mb-01MB86YH9EG5HE1Z238QWZWYEJ','worker-1','worker','work',NULL,NULL,'op-01MB86YH88ZWAVWFM9RQW9MGS7','/srv/shop','closed','All done.',NULL,0,0,1,1.79879328286276507376e+09,1.79879328434909105298e+09,'wt-01MB86YH99C84ZCDFYDFC1CD4N',0.0);
INSERT INTO "assignments" VALUES('as-01MB86YJXKAW928NXEWT03SXFB','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','tk-01MB86YH68Q067VM4P9GA68AY5','mb-01MB86YJXKAW928NXEWT03SXFA','worker-2','worker','work',NULL,NULL,'op-01MB86YJWM5CWRK1CXHDNMND8T','/srv/shop','submitted','All done.',NULL,0,0,0,1.79879328453166460995e+09,1.79879328649421238893e+09,'wt-01MB86YJXE9W64QFECRMBD13KX',0.0);
INSERT INTO "assignments" VALUES('as-01MB86YKRX59EQW7FKVTBR5PWQ','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','tk-01MB86YH6K8YGWSW4T42D0G9S0','mb-01MB86YKRX59EQW7FKVTBR5PWP','worker-3','worker','work',NULL,NULL,'op-01MB86YKQMERCM3NZ70FH1XEGW','/srv/shop','working',NULL,NULL,0,0,0,1798793285.40558,1.79879328621785140041e+09,'wt-01MB86YKRQ4MKG0MPMGYXP6QZF',0.0);
CREATE TABLE checkpoints (
    worktree_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    "commit" TEXT NOT NULL,
    tree TEXT NOT NULL,
    previous TEXT,
    prompt TEXT,
    restored INTEGER,
    operation_id TEXT,
    PRIMARY KEY (worktree_id, number)
);
INSERT INTO "checkpoints" VALUES('wt-01MB86YH99C84ZCDFYDFC1CD4N',0,'start',1.79879328294926643366e+09,'f638eca82e046ce6aedd008b6b60a79790b85a06','95a2dd88c2cf88d02892bc474240fda5f71a16e9',NULL,NULL,NULL,NULL);
INSERT INTO "checkpoints" VALUES('wt-01MB86YJXE9W64QFECRMBD13KX',0,'start',1.79879328461315584185e+09,'0116c03e3956d6bd75efb7dad91639fb39effc58','3387dcd87dcf612df74e4c88c201c7f205a176e2',NULL,NULL,NULL,NULL);
INSERT INTO "checkpoints" VALUES('wt-01MB86YKRQ4MKG0MPMGYXP6QZF',0,'start',1.79879328548737835885e+09,'50a56b2ee0860d14ffa93e40f163cef2f5a0733e','3387dcd87dcf612df74e4c88c201c7f205a176e2',NULL,NULL,NULL,NULL);
INSERT INTO "checkpoints" VALUES('wt-01MB86YJXE9W64QFECRMBD13KX',1,'edits',1.79879328763956475257e+09,'74c412276a1da8389fee22747371eaa36dfebb10','03db528f2a033d379d9b01a846cf43f27693ce24','0116c03e3956d6bd75efb7dad91639fb39effc58',NULL,NULL,NULL);
INSERT INTO "checkpoints" VALUES('wt-01MB86YKRQ4MKG0MPMGYXP6QZF',1,'edits',1.79879328776130414015e+09,'6e885880360b490183676f3b7d99eacfa2a072aa','0082b510d2083f656d97bb434af8129e028c45e0','50a56b2ee0860d14ffa93e40f163cef2f5a0733e',NULL,NULL,NULL);
INSERT INTO "checkpoints" VALUES('wt-01MB86YKRQ4MKG0MPMGYXP6QZF',2,'turn',1.79879328850072765354e+09,'43d06474d8eeb64bca15c3481cd2b0e6dc469706','0082b510d2083f656d97bb434af8129e028c45e0','6e885880360b490183676f3b7d99eacfa2a072aa','Round the total.',NULL,NULL);
CREATE TABLE conflicts (
    id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    one TEXT NOT NULL,
    other TEXT NOT NULL,
    worktree_ids TEXT NOT NULL,
    member_ids TEXT NOT NULL,
    task_ids TEXT NOT NULL,
    with_target INTEGER NOT NULL,
    paths TEXT NOT NULL,
    since REAL NOT NULL
);
INSERT INTO "conflicts" VALUES('wt-01MB86YJXE9W64QFECRMBD13KX+wt-01MB86YKRQ4MKG0MPMGYXP6QZF','/srv/shop','worker-2','worker-3','["wt-01MB86YJXE9W64QFECRMBD13KX","wt-01MB86YKRQ4MKG0MPMGYXP6QZF"]','["mb-01MB86YJXKAW928NXEWT03SXFA","mb-01MB86YKRX59EQW7FKVTBR5PWP"]','["tk-01MB86YH68Q067VM4P9GA68AY5","tk-01MB86YH6K8YGWSW4T42D0G9S0"]',0,'["price.py"]',1.79879328675141334534e+09);
CREATE TABLE drives (
    run_id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    socket TEXT NOT NULL,
    state TEXT NOT NULL,
    since REAL NOT NULL,
    started_at REAL NOT NULL,
    backend TEXT,
    role TEXT NOT NULL,
    validate INTEGER NOT NULL,
    obstacles TEXT NOT NULL
);
INSERT INTO "drives" VALUES('rn-01MB86YH5T0KN3WDHCWSHDVRQZ','/srv/shop','/srv/tmp/tmux-0/default','off',1.79879328803822803499e+09,1.79879328803822803499e+09,'standin','worker',1,'[{"reason_code":"run_stopped","message":"The run has stopped.","cause":"","task_id":null,"member_id":null,"verb":"run recover","arguments":{},"since":1798793288.4744737,"clears_at":null,"key":""}]');
CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    run_id TEXT,
    member_id TEXT,
    task_id TEXT,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1.79879328263814973832e+09,'config.trusted',NULL,NULL,NULL,'{"digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117"}');
INSERT INTO "events" VALUES(2,1.79879328267746686938e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"personal"}');
INSERT INTO "events" VALUES(3,1.79879328270070672039e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"personal","was":"default"}');
INSERT INTO "events" VALUES(4,1.79879328271508407595e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"work"}');
INSERT INTO "events" VALUES(5,1.79879328273290443416e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"work","was":"personal"}');
INSERT INTO "events" VALUES(6,1.79879328274965047838e+09,'run.started','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',NULL,NULL,'{"project":"/srv/shop","target":"main"}');
INSERT INTO "events" VALUES(7,1.79879328275010037414e+09,'task.created','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',NULL,'tk-01MB86YH5XQ3RSZ3MZ15594DTB','{"number":1,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(8,1.79879328276084017755e+09,'task.created','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',NULL,'tk-01MB86YH68Q067VM4P9GA68AY5','{"number":2,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(9,1.798793282771680355e+09,'task.created','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',NULL,'tk-01MB86YH6K8YGWSW4T42D0G9S0','{"number":3,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(10,1.79879328278155446057e+09,'task.created','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',NULL,'tk-01MB86YH6X2RC7M2RVQ0AVY6JH','{"number":4,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(11,1.79879328279232096675e+09,'task.created','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',NULL,'tk-01MB86YH77SEY2SN8DPZJMBJN3','{"number":5,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(12,1798793282.80601,'task.canceled','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',NULL,'tk-01MB86YH6X2RC7M2RVQ0AVY6JH','{"number":4,"state":"canceled","caller":"operator","assignment_id":null}');
INSERT INTO "events" VALUES(13,1.79879328287694644928e+09,'assignment.created','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YH9EG5HE1Z238QWZWYEJ','tk-01MB86YH5XQ3RSZ3MZ15594DTB','{"assignment_id":"as-01MB86YH9EG5HE1Z238QWZWYEK","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(14,1.79879328287755012511e+09,'task.claimed','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YH9EG5HE1Z238QWZWYEJ','tk-01MB86YH5XQ3RSZ3MZ15594DTB','{"number":1,"state":"in_progress","caller":"operator","assignment_id":"as-01MB86YH9EG5HE1Z238QWZWYEK"}');
INSERT INTO "events" VALUES(15,1.79879328287952494624e+09,'member.created','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YH9EG5HE1Z238QWZWYEJ','tk-01MB86YH5XQ3RSZ3MZ15594DTB','{"name":"worker-1","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(16,1.79879328294286680222e+09,'worktree.created',NULL,'mb-01MB86YH9EG5HE1Z238QWZWYEJ',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-1","branch":"rostra/worker-1"}');
INSERT INTO "events" VALUES(17,1798793282.98959,'prompt.waiting','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YH9EG5HE1Z238QWZWYEJ',NULL,'{"item_id":"in-01MB86YHDDPCYXATS1ZXSH2FRJ","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(18,1.7987932836854307651e+09,'member.state','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YH9EG5HE1Z238QWZWYEJ','tk-01MB86YH5XQ3RSZ3MZ15594DTB','{"name":"worker-1","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(19,1.79879328368773460386e+09,'assignment.started','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YH9EG5HE1Z238QWZWYEJ','tk-01MB86YH5XQ3RSZ3MZ15594DTB','{"assignment_id":"as-01MB86YH9EG5HE1Z238QWZWYEK","state":"working"}');
INSERT INTO "events" VALUES(20,1.79879328397000026705e+09,'assignment.submitted','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YH9EG5HE1Z238QWZWYEJ','tk-01MB86YH5XQ3RSZ3MZ15594DTB','{"assignment_id":"as-01MB86YH9EG5HE1Z238QWZWYEK","state":"submitted","result":"441e8d3275e774f7b9cb7f482c88e23fbd82113f"}');
INSERT INTO "events" VALUES(21,1.7987932839707250595e+09,'task.submitted','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YH9EG5HE1Z238QWZWYEJ','tk-01MB86YH5XQ3RSZ3MZ15594DTB','{"number":1,"state":"submitted","caller":"mb-01MB86YH9EG5HE1Z238QWZWYEJ","assignment_id":"as-01MB86YH9EG5HE1Z238QWZWYEK"}');
INSERT INTO "events" VALUES(22,1.79879328397127771378e+09,'mail.sent','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',NULL,NULL,'{"sender":"worker-1","recipient":"operator"}');
INSERT INTO "events" VALUES(23,1798793284.2975,'assignment.integrated','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YH9EG5HE1Z238QWZWYEJ','tk-01MB86YH5XQ3RSZ3MZ15594DTB','{"integrated_commit":"441e8d3275e774f7b9cb7f482c88e23fbd82113f","assignment_id":"as-01MB86YH9EG5HE1Z238QWZWYEK","state":"submitted"}');
INSERT INTO "events" VALUES(24,1.79879328434954261772e+09,'assignment.closed','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YH9EG5HE1Z238QWZWYEJ','tk-01MB86YH5XQ3RSZ3MZ15594DTB','{"assignment_id":"as-01MB86YH9EG5HE1Z238QWZWYEK","state":"closed"}');
INSERT INTO "events" VALUES(25,1.79879328435046911241e+09,'task.closed','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',NULL,'tk-01MB86YH5XQ3RSZ3MZ15594DTB','{"number":1,"state":"closed","caller":"operator","assignment_id":"as-01MB86YH9EG5HE1Z238QWZWYEK"}');
INSERT INTO "events" VALUES(26,1.79879328447548651696e+09,'member.state','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YH9EG5HE1Z238QWZWYEJ','tk-01MB86YH5XQ3RSZ3MZ15594DTB','{"name":"worker-1","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(27,1.79879328454517102239e+09,'assignment.created','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YJXKAW928NXEWT03SXFA','tk-01MB86YH68Q067VM4P9GA68AY5','{"assignment_id":"as-01MB86YJXKAW928NXEWT03SXFB","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(28,1.79879328454571938518e+09,'task.claimed','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YJXKAW928NXEWT03SXFA','tk-01MB86YH68Q067VM4P9GA68AY5','{"number":2,"state":"in_progress","caller":"operator","assignment_id":"as-01MB86YJXKAW928NXEWT03SXFB"}');
INSERT INTO "events" VALUES(29,1.79879328454774355889e+09,'member.created','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YJXKAW928NXEWT03SXFA','tk-01MB86YH68Q067VM4P9GA68AY5','{"name":"worker-2","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(30,1.79879328460733604435e+09,'worktree.created',NULL,'mb-01MB86YJXKAW928NXEWT03SXFA',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-2","branch":"rostra/worker-2"}');
INSERT INTO "events" VALUES(31,1.79879328465259051323e+09,'prompt.waiting','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YJXKAW928NXEWT03SXFA',NULL,'{"item_id":"in-01MB86YK1BQ0EZQ15ZS95PSP5Y","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(32,1.79879328535025119779e+09,'member.state','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YJXKAW928NXEWT03SXFA','tk-01MB86YH68Q067VM4P9GA68AY5','{"name":"worker-2","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(33,1.79879328535293865208e+09,'assignment.started','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YJXKAW928NXEWT03SXFA','tk-01MB86YH68Q067VM4P9GA68AY5','{"assignment_id":"as-01MB86YJXKAW928NXEWT03SXFB","state":"working"}');
INSERT INTO "events" VALUES(34,1.79879328541865611077e+09,'assignment.created','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YKRX59EQW7FKVTBR5PWP','tk-01MB86YH6K8YGWSW4T42D0G9S0','{"assignment_id":"as-01MB86YKRX59EQW7FKVTBR5PWQ","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(35,1.79879328541909313198e+09,'task.claimed','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YKRX59EQW7FKVTBR5PWP','tk-01MB86YH6K8YGWSW4T42D0G9S0','{"number":3,"state":"in_progress","caller":"operator","assignment_id":"as-01MB86YKRX59EQW7FKVTBR5PWQ"}');
INSERT INTO "events" VALUES(36,1.79879328542042899135e+09,'member.created','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YKRX59EQW7FKVTBR5PWP','tk-01MB86YH6K8YGWSW4T42D0G9S0','{"name":"worker-3","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(37,1.79879328548064112668e+09,'worktree.created',NULL,'mb-01MB86YKRX59EQW7FKVTBR5PWP',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-3","branch":"rostra/worker-3"}');
INSERT INTO "events" VALUES(38,1.79879328553122735025e+09,'prompt.waiting','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YKRX59EQW7FKVTBR5PWP',NULL,'{"item_id":"in-01MB86YKWTC2TVXVAEHHEEE6WE","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(39,1.79879328621613860132e+09,'member.state','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YKRX59EQW7FKVTBR5PWP','tk-01MB86YH6K8YGWSW4T42D0G9S0','{"name":"worker-3","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(40,1.79879328621837210658e+09,'assignment.started','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YKRX59EQW7FKVTBR5PWP','tk-01MB86YH6K8YGWSW4T42D0G9S0','{"assignment_id":"as-01MB86YKRX59EQW7FKVTBR5PWQ","state":"working"}');
INSERT INTO "events" VALUES(41,1.79879328649484753607e+09,'assignment.submitted','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YJXKAW928NXEWT03SXFA','tk-01MB86YH68Q067VM4P9GA68AY5','{"assignment_id":"as-01MB86YJXKAW928NXEWT03SXFB","state":"submitted","result":"34ac18d2a07f7ce91d1edff1ac2c68fffe3165cb"}');
INSERT INTO "events" VALUES(42,1.79879328649570155145e+09,'task.submitted','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YJXKAW928NXEWT03SXFA','tk-01MB86YH68Q067VM4P9GA68AY5','{"number":2,"state":"submitted","caller":"mb-01MB86YJXKAW928NXEWT03SXFA","assignment_id":"as-01MB86YJXKAW928NXEWT03SXFB"}');
INSERT INTO "events" VALUES(43,1.79879328649643421174e+09,'mail.sent','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',NULL,NULL,'{"sender":"worker-2","recipient":"operator"}');
INSERT INTO "events" VALUES(44,1.79879328680062675472e+09,'workspace.conflict','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',NULL,'tk-01MB86YH68Q067VM4P9GA68AY5','{"one":"worker-2","other":"worker-3","paths":["price.py"]}');
INSERT INTO "events" VALUES(45,1.79879328683016252513e+09,'member.created',NULL,'mb-01MB86YN53465E2T7XDE5D5CWQ',NULL,'{"name":"ada","backend":"standin","role":null}');
INSERT INTO "events" VALUES(46,1.79879328750174570083e+09,'member.state',NULL,'mb-01MB86YN53465E2T7XDE5D5CWQ',NULL,'{"name":"ada","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(47,1.79879328751711726184e+09,'prompt.waiting',NULL,'mb-01MB86YN53465E2T7XDE5D5CWQ',NULL,'{"item_id":"in-01MB86YNTWW96X2MP7J6Z99GJR","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(48,1798793287.53272,'prompt.typing',NULL,'mb-01MB86YN53465E2T7XDE5D5CWQ',NULL,'{"item_id":"in-01MB86YNTWW96X2MP7J6Z99GJR","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(49,1.79879328759875965117e+09,'prompt.sent',NULL,'mb-01MB86YN53465E2T7XDE5D5CWQ',NULL,'{"item_id":"in-01MB86YNTWW96X2MP7J6Z99GJR","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(50,1.79879328762924742702e+09,'member.state',NULL,'mb-01MB86YN53465E2T7XDE5D5CWQ',NULL,'{"name":"ada","state":"waiting","was":"idle"}');
INSERT INTO "events" VALUES(51,1.79879328768790650366e+09,'prompt.typing','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YJXKAW928NXEWT03SXFA',NULL,'{"item_id":"in-01MB86YK1BQ0EZQ15ZS95PSP5Y","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(52,1.79879328775775647166e+09,'prompt.sent','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YJXKAW928NXEWT03SXFA',NULL,'{"item_id":"in-01MB86YK1BQ0EZQ15ZS95PSP5Y","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(53,1.79879328781509494777e+09,'prompt.typing','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YKRX59EQW7FKVTBR5PWP',NULL,'{"item_id":"in-01MB86YKWTC2TVXVAEHHEEE6WE","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(54,1.79879328788476562498e+09,'prompt.sent','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YKRX59EQW7FKVTBR5PWP',NULL,'{"item_id":"in-01MB86YKWTC2TVXVAEHHEEE6WE","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(55,1.79879328792396664619e+09,'prompt.waiting',NULL,'mb-01MB86YN53465E2T7XDE5D5CWQ',NULL,'{"item_id":"in-01MB86YP7K8S3Z971G26YB3E6M","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(56,1.79879328796203422548e+09,'mail.sent','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YN53465E2T7XDE5D5CWQ',NULL,'{"sender":"operator","recipient":"ada"}');
INSERT INTO "events" VALUES(57,1.79879328796388411517e+09,'prompt.waiting',NULL,'mb-01MB86YN53465E2T7XDE5D5CWQ',NULL,'{"item_id":"in-01MB86YP8VB0M4X8WBQ5MYSVWN","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(58,1.79879328808860230451e+09,'drive.driving','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',NULL,NULL,'{}');
INSERT INTO "events" VALUES(59,1.79879328824405860902e+09,'worktree.removed',NULL,'mb-01MB86YH9EG5HE1Z238QWZWYEJ',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-1","branch":"rostra/worker-1","tip":"441e8d3275e774f7b9cb7f482c88e23fbd82113f"}');
INSERT INTO "events" VALUES(60,1.79879328828937196734e+09,'run.stopping','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',NULL,NULL,'{}');
INSERT INTO "events" VALUES(61,1.79879328844464206694e+09,'member.state','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YJXKAW928NXEWT03SXFA','tk-01MB86YH68Q067VM4P9GA68AY5','{"name":"worker-2","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(62,1.7987932884556248188e+09,'member.state','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YKRX59EQW7FKVTBR5PWP','tk-01MB86YH6K8YGWSW4T42D0G9S0','{"name":"worker-3","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(63,1.79879328846526455876e+09,'member.state',NULL,'mb-01MB86YN53465E2T7XDE5D5CWQ',NULL,'{"name":"ada","state":"exited","was":"waiting"}');
INSERT INTO "events" VALUES(64,1.79879328846735763551e+09,'run.stopped','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',NULL,NULL,'{}');
INSERT INTO "events" VALUES(65,1.79879328848629069324e+09,'drive.attempt','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',NULL,'tk-01MB86YH6K8YGWSW4T42D0G9S0','{"cause":"idle","attempt":1}');
CREATE TABLE forge_repositories (
    project TEXT NOT NULL,
    id TEXT PRIMARY KEY,
    address TEXT NOT NULL,
    login TEXT,
    polls INTEGER NOT NULL,
    answered_at REAL NOT NULL,
    due_at REAL NOT NULL,
    failures INTEGER NOT NULL,
    limited_until REAL NOT NULL,
    problem TEXT
);
INSERT INTO "forge_repositories" VALUES('/srv/shop','rp-01MB86YPSDDB8FG88B94YXXP2D','{"kind":"gitea","host":"https://git.example.invalid","owner":"owner","name":"shop"}','me',3,1.79879328849394297604e+09,0.0,0,0.0,NULL);
CREATE TABLE hosts (
    name TEXT PRIMARY KEY,
    ssh_target TEXT NOT NULL,
    command TEXT NOT NULL,
    dir TEXT,
    asked_at REAL,
    seen_at REAL,
    error TEXT,
    members TEXT NOT NULL
);
INSERT INTO "hosts" VALUES('box','me@box.invalid','rostra',NULL,NULL,1.79879328847447371485e+09,NULL,'[{"id":"mb-01MB86YN53465E2T7XDE5D5CWQ","name":"ada","backend":"standin","origin":"spawned","state":"waiting","state_since":1798793287.6290214,"reason":"a dialog is open","freshness":"CACHED","pane_id":"%2","session_id":null,"project":"/srv/shop","cwd":"/srv/shop","branch":"main","account":null,"role":null,"task_id":null,"permissions":"workspace-write","host":null,"cpu_pct":4.0,"memory_bytes":11665408,"tokens":null,"context_pct":null,"limited_until":null,"dialog_id":"dg-cfdddacd5a","exit_code":null,"unseen":false,"queued":2,"held_because":"dialog_open"}]');
CREATE TABLE inspections (
    id TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    files TEXT NOT NULL,
    globs TEXT NOT NULL,
    held TEXT NOT NULL,
    held_digest TEXT NOT NULL,
    flags TEXT NOT NULL,
    released INTEGER NOT NULL
, checks INTEGER NOT NULL DEFAULT 0);
INSERT INTO "inspections" VALUES('as-01MB86YKRX59EQW7FKVTBR5PWQ 0000000000000000000000000000000000000000','tk-01MB86YH6K8YGWSW4T42D0G9S0','["tests/a.py"]','["tests"]','["tests/a.py"]','0000000000000000000000000000000000000000000000000000000000000000','[{"reason_code":"deleted_tests","paths":["tests/a.py"],"message":"It deletes tests in tests/a.py."}]',0,0);
CREATE TABLE integrations (
    id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    assignment_id TEXT,
    task_id TEXT,
    operation_id TEXT,
    result TEXT NOT NULL,
    target TEXT NOT NULL,
    strategy TEXT NOT NULL,
    started_at REAL NOT NULL,
    stage TEXT NOT NULL,
    "before" TEXT,
    "commit" TEXT,
    checkout TEXT,
    outcome TEXT,
    message TEXT,
    files TEXT NOT NULL,
    finished_at REAL,
    worktree_id TEXT
, verdict_id TEXT);
INSERT INTO "integrations" VALUES('ig-01MB86YJD1Q96QVKAR9J35ETHK','/srv/shop','as-01MB86YH9EG5HE1Z238QWZWYEK','tk-01MB86YH5XQ3RSZ3MZ15594DTB','op-01MB86YJCFYC5QS6ZQ4B3Q6SXW','441e8d3275e774f7b9cb7f482c88e23fbd82113f','main','rebase',1.79879328400186109539e+09,'done','5d006c08c90559db4630f3ebf2be94b08af954a5','441e8d3275e774f7b9cb7f482c88e23fbd82113f','/srv/shop','integrated',NULL,'["cart.py"]',1.79879328429652500151e+09,'wt-01MB86YH99C84ZCDFYDFC1CD4N','vd-01MB86YJKM57S6R173VQWEPJH3');
CREATE TABLE issue_links (
    subject_id TEXT PRIMARY KEY,
    repository TEXT NOT NULL,
    number INTEGER NOT NULL
);
INSERT INTO "issue_links" VALUES('tk-01MB86YH6K8YGWSW4T42D0G9S0','https://git.example.invalid/owner/shop',7);
CREATE TABLE items (
    id TEXT PRIMARY KEY,
    member_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    created_at REAL NOT NULL,
    expires_at REAL,
    key TEXT,
    operation_id TEXT,
    sender_id TEXT,
    stage TEXT NOT NULL,
    delivery_state TEXT NOT NULL,
    held_because TEXT,
    outcome TEXT,
    typed_at REAL,
    mark TEXT,
    conversation TEXT,
    session_id TEXT,
    turn_id TEXT,
    finished_at REAL
);
INSERT INTO "items" VALUES('in-01MB86YHDDPCYXATS1ZXSH2FRJ','mb-01MB86YH9EG5HE1Z238QWZWYEJ','prompt','You are worker-1, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-1. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 1 (tk-01MB86YH5XQ3RSZ3MZ15594DTB): Add the cart

Add the cart.
It''s ''quoted'', and has tests.',1.79879328298908591266e+09,NULL,NULL,'op-01MB86YH88ZWAVWFM9RQW9MGS7','operator','waiting','queued_not_sent','not_running',NULL,NULL,'0','{"home":"/srv/accounts/work","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-3","session_id":"5e55","folder":null}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB86YK1BQ0EZQ15ZS95PSP5Y','mb-01MB86YJXKAW928NXEWT03SXFA','prompt','You are worker-2, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-2. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 2 (tk-01MB86YH68Q067VM4P9GA68AY5): Price in €

Price in €.
It''s ''quoted'', and has tests.',1.79879328465172719959e+09,NULL,NULL,'op-01MB86YJWM5CWRK1CXHDNMND8T','operator','sent','submitted_exact_tab',NULL,NULL,1.79879328771128749846e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-2","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MB86YJXKAW928NXEWT03SXFA"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB86YKWTC2TVXVAEHHEEE6WE','mb-01MB86YKRX59EQW7FKVTBR5PWP','prompt','You are worker-3, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-3. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 3 (tk-01MB86YH6K8YGWSW4T42D0G9S0): Round the total

Round the total.
It''s ''quoted'', and has tests.',1.79879328553035306931e+09,NULL,NULL,'op-01MB86YKQMERCM3NZ70FH1XEGW','operator','sent','submitted_exact_tab',NULL,NULL,1.79879328783665275569e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-3","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MB86YKRX59EQW7FKVTBR5PWP"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB86YNTWW96X2MP7J6Z99GJR','mb-01MB86YN53465E2T7XDE5D5CWQ','prompt','LAB:ask=make',1.79879328751665925984e+09,1.79887968751665925978e+09,NULL,'op-01MB86YNTRTNZ8MJAF6WKPAEFE','operator','sent','submitted_exact_tab',NULL,NULL,1.79879328755379509926e+09,NULL,'{"home":"/srv/home","cwd":"/srv/shop","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MB86YN53465E2T7XDE5D5CWQ"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB86YP7K8S3Z971G26YB3E6M','mb-01MB86YN53465E2T7XDE5D5CWQ','prompt','Then tidy up.',1.79879328792338728901e+09,1.79887968792338728907e+09,NULL,'op-01MB86YP6Y5X4VXGSAMQD785T4','operator','waiting','queued_not_sent','dialog_open',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB86YP8VB0M4X8WBQ5MYSVWN','mb-01MB86YN53465E2T7XDE5D5CWQ','notice','Rostra: you have new mail. Read it with the rostra `inbox` tool (or `rostra inbox`), then `inbox_ack` it.',1.79879328796335101123e+09,NULL,'rostra:mail','op-01MB86YP80KAXT463JGQJ6QQTZ','operator','waiting','queued_not_sent',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE launch_choices (
    project TEXT NOT NULL,
    at REAL NOT NULL,
    coding_agent TEXT NOT NULL,
    model TEXT,
    permissions TEXT NOT NULL,
    worktree INTEGER NOT NULL,
    account TEXT
);
INSERT INTO "launch_choices" VALUES('/srv/shop',1.79879328750315570836e+09,'standin',NULL,'workspace-write',0,NULL);
CREATE TABLE mail (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    run_id TEXT,
    sender_id TEXT,
    sender TEXT NOT NULL,
    recipient_id TEXT NOT NULL,
    text TEXT NOT NULL,
    operation_id TEXT,
    stage TEXT NOT NULL
, finished_task_id TEXT);
INSERT INTO "mail" VALUES(1,1.79879328397117161752e+09,'rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YH9EG5HE1Z238QWZWYEJ','worker-1','operator','worker-1 finished task 1 (tk-01MB86YH5XQ3RSZ3MZ15594DTB, assignment as-01MB86YH9EG5HE1Z238QWZWYEK): Add the cart
Next: `workspace integrate` the assignment as-01MB86YH9EG5HE1Z238QWZWYEK and `task close` the task, or `task reopen` it.

All done.','op-01MB86YJBAJ3TVBBZDAFGP14ZV','acknowledged','tk-01MB86YH5XQ3RSZ3MZ15594DTB');
INSERT INTO "mail" VALUES(2,1.79879328649631094931e+09,'rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YJXKAW928NXEWT03SXFA','worker-2','operator','worker-2 finished task 2 (tk-01MB86YH68Q067VM4P9GA68AY5, assignment as-01MB86YJXKAW928NXEWT03SXFB): Price in €
Next: `workspace integrate` the assignment as-01MB86YJXKAW928NXEWT03SXFB and `task close` the task, or `task reopen` it.

All done.','op-01MB86YMT7Q01M77W1BT28X5TT','read','tk-01MB86YH68Q067VM4P9GA68AY5');
INSERT INTO "mail" VALUES(3,1.79879328796162676808e+09,'rn-01MB86YH5T0KN3WDHCWSHDVRQZ','operator','operator','mb-01MB86YN53465E2T7XDE5D5CWQ','The schema has landed.','op-01MB86YP80KAXT463JGQJ6QQTZ','announced',NULL);
CREATE TABLE member_sessions (
    member_id TEXT NOT NULL,
    name TEXT NOT NULL,
    backend TEXT NOT NULL,
    session_id TEXT NOT NULL,
    home TEXT NOT NULL,
    cwd TEXT NOT NULL,
    project TEXT NOT NULL,
    run_id TEXT,
    task_id TEXT,
    since REAL NOT NULL
);
INSERT INTO "member_sessions" VALUES('mb-01MB86YKRX59EQW7FKVTBR5PWP','worker-3','standin','5e55','/srv/accounts/work','/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-3','/srv/shop','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','tk-01MB86YH6K8YGWSW4T42D0G9S0',1.79879328540553045266e+09);
CREATE TABLE members (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    backend TEXT NOT NULL,
    origin TEXT NOT NULL,
    project TEXT NOT NULL,
    cwd TEXT NOT NULL,
    home TEXT NOT NULL,
    home_since REAL NOT NULL,
    created_at REAL NOT NULL,
    named INTEGER NOT NULL,
    permissions TEXT,
    account TEXT,
    env TEXT NOT NULL,

    run_id TEXT,
    role TEXT,
    task_id TEXT,
    parent_id TEXT,
    capabilities TEXT NOT NULL,
    token_hash TEXT,
    adopted INTEGER NOT NULL,

    launch INTEGER NOT NULL,
    socket TEXT NOT NULL,
    server TEXT,
    pane_id TEXT,
    pane_pid INTEGER,
    pid INTEGER,
    started INTEGER,
    stopped INTEGER NOT NULL,
    exit_code INTEGER,

    looked_at REAL NOT NULL,
    state TEXT NOT NULL,
    state_since REAL NOT NULL,
    reason TEXT,
    editor TEXT NOT NULL,
    blocker TEXT,
    dialog TEXT,
    limited_until REAL,
    session_id TEXT,
    session_sure INTEGER NOT NULL,
    watched INTEGER NOT NULL,
    unseen INTEGER NOT NULL,
    branch TEXT,
    usage TEXT,
    progress_at REAL,
    load TEXT
, reason_code TEXT, start_limits TEXT NOT NULL DEFAULT '[]');
INSERT INTO "members" VALUES('mb-01MB86YH9EG5HE1Z238QWZWYEJ','worker-1','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-1','/srv/home',0.0,1.7987932828626785278e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20000","ROSTRA_ASSIGNMENT":"as-01MB86YH9EG5HE1Z238QWZWYEK","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB86YH9EG5HE1Z238QWZWYEJ/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB86YH9EG5HE1Z238QWZWYEJ/no-push.gitconfig''"}','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','worker','tk-01MB86YH5XQ3RSZ3MZ15594DTB',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','50-1798793283','%0',51,56,285610,1,-15,1.79879328446841478344e+09,'exited',1.79879328447517967222e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,NULL,NULL,1.79879328447517967222e+09,NULL,NULL,'[]');
INSERT INTO "members" VALUES('mb-01MB86YJXKAW928NXEWT03SXFA','worker-2','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-2','/srv/home',0.0,1.79879328453160071375e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20010","ROSTRA_ASSIGNMENT":"as-01MB86YJXKAW928NXEWT03SXFB","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB86YJXKAW928NXEWT03SXFA/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB86YJXKAW928NXEWT03SXFA/no-push.gitconfig''"}','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','worker','tk-01MB86YH68Q067VM4P9GA68AY5',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','225-1798793284','%0',226,231,285775,1,-15,1.79879328843370079995e+09,'exited',1.79879328844409680371e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'rostra/worker-2',NULL,1.79879328844409680371e+09,NULL,NULL,'[]');
INSERT INTO "members" VALUES('mb-01MB86YKRX59EQW7FKVTBR5PWP','worker-3','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-3','/srv/home',0.0,1.79879328540553045266e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20020","ROSTRA_ASSIGNMENT":"as-01MB86YKRX59EQW7FKVTBR5PWQ","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB86YKRX59EQW7FKVTBR5PWP/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB86YKRX59EQW7FKVTBR5PWP/no-push.gitconfig''"}','rn-01MB86YH5T0KN3WDHCWSHDVRQZ','worker','tk-01MB86YH6K8YGWSW4T42D0G9S0',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','225-1798793284','%1',267,272,285862,1,-15,1.79879328844765329362e+09,'exited',1.79879328845553016665e+09,'stopped','unknown','not_running','{"question":"Allow make?","options":["Yes","No"],"selected":null}',NULL,NULL,0,0,0,'rostra/worker-3','{"tokens":1200,"context_pct":0.6,"quota":{"windows":[{"minutes":300,"used_pct":42.5,"resets_at":1798796888.4744737}],"at":1798793288.4744737},"refused":null,"cursor":null}',1.79879328845553016665e+09,'{"at":1798793288.4744737,"cpu_seconds":1.5,"cpu_pct":2.0,"memory_bytes":1048576}',NULL,'[]');
INSERT INTO "members" VALUES('mb-01MB86YN53465E2T7XDE5D5CWQ','ada','standin','spawned','/srv/shop','/srv/shop','/srv/home',0.0,1.79879328681941628455e+09,1,'workspace-write',NULL,'{}',NULL,NULL,NULL,NULL,'[]',NULL,0,1,'/srv/tmp/tmux-0/default','225-1798793284','%2',389,394,285992,1,-15,1.79879328845736551284e+09,'exited',1798793288.46502,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'main',NULL,1798793288.46502,NULL,NULL,'[]');
CREATE TABLE notified (
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    since REAL NOT NULL,
    PRIMARY KEY (subject, kind, detail)
);
INSERT INTO "notified" VALUES('mb-01MB86YN53465E2T7XDE5D5CWQ','waiting','dg-cfdddacd5a',1.79879328762902140621e+09);
CREATE TABLE pull_requests (
    id TEXT PRIMARY KEY,
    repository_id TEXT NOT NULL,
    worktree_id TEXT NOT NULL,
    number INTEGER,
    state TEXT NOT NULL,
    head TEXT NOT NULL,
    known_head TEXT NOT NULL,
    replaced_head TEXT,
    facts TEXT,
    conflicts TEXT NOT NULL,
    changed_at REAL NOT NULL,
    tended INTEGER NOT NULL,
    tended_at REAL NOT NULL,
    rounds INTEGER NOT NULL,
    sent TEXT NOT NULL,
    dismissed TEXT NOT NULL,
    halt_code TEXT,
    halt TEXT
);
INSERT INTO "pull_requests" VALUES('pr-01MB86YPSFH8QDXQHBB332KQ7Q','rp-01MB86YPSDDB8FG88B94YXXP2D','wt-01MB86YKRQ4MKG0MPMGYXP6QZF',8,'closed','1111111111111111111111111111111111111111','1111111111111111111111111111111111111111',NULL,'{"number":8,"url":"https://git.example.invalid/owner/shop/pulls/8","title":"Round the total","body":"Closes #7","state":"closed","draft":false,"head":"1111111111111111111111111111111111111111","head_branch":"rostra/worker-3","head_repository":"owner/shop","base_branch":"main","mergeable":true,"blocked":false,"merge_commit":null,"checks":[{"name":"tests","state":"failed","description":"2 failed","url":"","job_id":null}],"reviews":[{"author":"reviewer","state":"changes_requested"}],"comments":[{"id":"c1","author":"reviewer","body":"Round up.","path":"price.py","line":1,"standing":"writer"}],"stamp":{"pull":"","checks":""}}','[]',1.7987932884957165718e+09,1,0.0,1,'["c1"]','[]',NULL,NULL);
CREATE TABLE pushes (
    worktree_id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    remote TEXT NOT NULL,
    branch TEXT NOT NULL,
    pushed TEXT,
    pushing TEXT,
    theirs TEXT
, source TEXT);
INSERT INTO "pushes" VALUES('wt-01MB86YKRQ4MKG0MPMGYXP6QZF','/srv/shop','origin','rostra/worker-3','1111111111111111111111111111111111111111',NULL,NULL,NULL);
CREATE TABLE questions (
    id TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    assignment_id TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    text TEXT NOT NULL,
    asked_at REAL NOT NULL,
    answer TEXT
);
INSERT INTO "questions" VALUES('qu-1','tk-01MB86YH6K8YGWSW4T42D0G9S0','as-01MB86YKRX59EQW7FKVTBR5PWQ',0,'Tabs or spaces?',1.79879328848997974395e+09,'Spaces.');
CREATE TABLE quota_samples (
    backend TEXT NOT NULL,
    home TEXT NOT NULL,
    at REAL NOT NULL,
    windows TEXT NOT NULL,
    limited INTEGER NOT NULL,
    limited_until REAL,
    PRIMARY KEY (backend, home, limited, at)
);
INSERT INTO "quota_samples" VALUES('claude','/srv/accounts/work',1.79879328847447371485e+09,'[{"minutes":300,"used_pct":42.5,"resets_at":1798796888.4744737}]',0,NULL);
CREATE TABLE race_entries (
    worktree_id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    race TEXT NOT NULL,
    prompt TEXT NOT NULL,
    backend TEXT NOT NULL,
    model TEXT,
    checked INTEGER NOT NULL,
    kept INTEGER NOT NULL
);
INSERT INTO "race_entries" VALUES('wt-01MB86YKRQ4MKG0MPMGYXP6QZF','/srv/shop','totals','Round the total.','standin','m1',2,0);
CREATE TABLE receipts (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    operation_id TEXT NOT NULL,
    at REAL NOT NULL,
    verb TEXT NOT NULL,
    caller TEXT NOT NULL,
    command TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    stage TEXT NOT NULL,
    exit_code INTEGER,
    body TEXT NOT NULL
);
INSERT INTO "receipts" VALUES(1,'op-01MB86YH1TMNHC5QTP8JRGF1HT',1.7987932826196768284e+09,'config trust','operator','rostra config trust --execute','e446b4ef9afa94b9ecaf18ee32e321edae3740093b17f6760308514534e88df8','done',0,'{"schema":"rostra.config-trust.v1","status":"ok","reason_code":"workspace_trusted","next_action":"none","message":"Trusted [workspace] in /srv/shop/rostra.toml. `setup` and `validate` run as you, and `validate` runs what agents wrote, outside their sandbox.","file":"/srv/shop/rostra.toml","digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117","trusted":true,"text":"[workspace]\nvalidate = \"echo checked\"","operation_id":"op-01MB86YH1TMNHC5QTP8JRGF1HT"}');
INSERT INTO "receipts" VALUES(2,'op-01MB86YH2ZWN0HKE8Y6F7RTQZW',1.79879328265577316287e+09,'auth save','operator','rostra auth save personal --home ''<home>'' --execute','67d7d415d9747ca2f04c37b5998b9f01f856b7f6249ea34f8888d3235188656e','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved personal. Choose it with `rostra auth use personal --coding-agent claude -x`.","backend":"claude","label":"personal","logged_in":true,"operation_id":"op-01MB86YH2ZWN0HKE8Y6F7RTQZW"}');
INSERT INTO "receipts" VALUES(3,'op-01MB86YH40GHY6326TPPRK1W2T',1.79879328268914294246e+09,'auth use','operator','rostra auth use personal --execute','3f4ded989fa8042e13904a68a9d0f16d3517d957a0639b93619e0a3b86648839','done',0,'{"schema":"rostra.auth-use.v1","status":"warning","reason_code":"account_selected","next_action":"none","message":"New launches of claude use personal (capacity unknown). ANTHROPIC_AUTH_TOKEN is set, and claude prefers it to the login of any account. Unset it to use the account.","backend":"claude","selected":"personal","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"default","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"warnings":["account_overridden"],"operation_id":"op-01MB86YH40GHY6326TPPRK1W2T"}');
INSERT INTO "receipts" VALUES(4,'op-01MB86YH4Q5AJEH6PWK1XXC69P',1.79879328271148824689e+09,'auth save','operator','rostra auth save work --home ''<home>'' --execute','42565790e00f4c13537db90adfdc940219f6b760d173db836f16597c39b11aad','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved work. Choose it with `rostra auth use work --coding-agent claude -x`.","backend":"claude","label":"work","logged_in":true,"operation_id":"op-01MB86YH4Q5AJEH6PWK1XXC69P"}');
INSERT INTO "receipts" VALUES(5,'op-01MB86YH51Z8834VTFN1X04HXJ',1.79879328272190380094e+09,'auth use','operator','rostra auth use work --execute','7c2147bb37fc3f9f8224d681a43d2872e4a78d6f91bd886f43aea107ae41a4d7','done',0,'{"schema":"rostra.auth-use.v1","status":"warning","reason_code":"account_selected","next_action":"none","message":"New launches of claude use work (capacity unknown). ANTHROPIC_AUTH_TOKEN is set, and claude prefers it to the login of any account. Unset it to use the account.","backend":"claude","selected":"work","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"personal","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"warnings":["account_overridden"],"operation_id":"op-01MB86YH51Z8834VTFN1X04HXJ"}');
INSERT INTO "receipts" VALUES(6,'op-01MB86YH5R0APHN0961AGS6067',1.79879328274453163145e+09,'task create','operator','rostra task create ''Add the cart'' --description ''<description>'' --group Shop --execute','1e76c0272679b5c4d1f9e7dcb6e82fc4f7c890db1eb41eeccf9a9dbf9795e815','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 1 (tk-01MB86YH5XQ3RSZ3MZ15594DTB).","task_id":"tk-01MB86YH5XQ3RSZ3MZ15594DTB","number":1,"state":"open","run_id":"rn-01MB86YH5T0KN3WDHCWSHDVRQZ","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB86YH5R0APHN0961AGS6067"}');
INSERT INTO "receipts" VALUES(7,'op-01MB86YH65ZY3HCRZ83PYAZ9Q2',1.79879328275761771202e+09,'task create','operator','rostra task create ''Price in €'' --description ''<description>'' --group Shop --execute','9da9accb2c00d18b42af4a40437d6376a2479575a9d52bee883a69df9c8ca6d2','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 2 (tk-01MB86YH68Q067VM4P9GA68AY5).","task_id":"tk-01MB86YH68Q067VM4P9GA68AY5","number":2,"state":"open","run_id":"rn-01MB86YH5T0KN3WDHCWSHDVRQZ","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB86YH65ZY3HCRZ83PYAZ9Q2"}');
INSERT INTO "receipts" VALUES(8,'op-01MB86YH6G8704RB94BQ24MSDV',1.79879328276854753496e+09,'task create','operator','rostra task create ''Round the total'' --description ''<description>'' --group Shop --execute','13462443470ac30c2e00cf676f279e3b9de0dcc0691228ead025217b1fc40f19','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 3 (tk-01MB86YH6K8YGWSW4T42D0G9S0).","task_id":"tk-01MB86YH6K8YGWSW4T42D0G9S0","number":3,"state":"open","run_id":"rn-01MB86YH5T0KN3WDHCWSHDVRQZ","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB86YH6G8704RB94BQ24MSDV"}');
INSERT INTO "receipts" VALUES(9,'op-01MB86YH6T8ZWAEQHAQ47TX1ZV',1.79879328277879333491e+09,'task create','operator','rostra task create ''Drop the fax'' --description ''<description>'' --group Shop --execute','c7c87c3bf813faaf54cf7590756b77d9295d53e7448dad2f13fa2318c476d0b6','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 4 (tk-01MB86YH6X2RC7M2RVQ0AVY6JH).","task_id":"tk-01MB86YH6X2RC7M2RVQ0AVY6JH","number":4,"state":"open","run_id":"rn-01MB86YH5T0KN3WDHCWSHDVRQZ","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB86YH6T8ZWAEQHAQ47TX1ZV"}');
INSERT INTO "receipts" VALUES(10,'op-01MB86YH74D8A6AYZGHN3GH336',1.79879328278865623473e+09,'task create','operator','rostra task create ''Ship it'' --after 2 --after 3 --execute','82f160b4b8d93ab759ff8dc9e5edcaa2af2d48c1065bf14d1ecedb4422a80b81','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 5 (tk-01MB86YH77SEY2SN8DPZJMBJN3). It waits for 2 tasks.","task_id":"tk-01MB86YH77SEY2SN8DPZJMBJN3","number":5,"state":"open","run_id":"rn-01MB86YH5T0KN3WDHCWSHDVRQZ","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB86YH74D8A6AYZGHN3GH336"}');
INSERT INTO "receipts" VALUES(11,'op-01MB86YH7H5AMPWTAV1EZSH5A6',1.7987932828018934726e+09,'task cancel','operator','rostra task cancel 4 --reason ''No one has one.'' --execute','e5cd44897995587be2acd796e1492469c2b52eea3c6fb51dea27604bd134919c','done',0,'{"schema":"rostra.task-cancel.v1","status":"ok","reason_code":"task_canceled","next_action":"none","message":"Canceled task 4.","task_id":"tk-01MB86YH6X2RC7M2RVQ0AVY6JH","number":4,"state":"canceled","run_id":"rn-01MB86YH5T0KN3WDHCWSHDVRQZ","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB86YH7H5AMPWTAV1EZSH5A6"}');
INSERT INTO "receipts" VALUES(12,'op-01MB86YH88ZWAVWFM9RQW9MGS7',1.79879328282471156116e+09,'spawn','operator','rostra spawn worker --task 1 --coding-agent standin --execute','cc422c823ebfcff7d6d61fecae29fcffda33abdd0841f1d9c6535d12c931a54c','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-1 on task 1 in pane %0. It is idle.","member":"worker-1","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MB86YH5XQ3RSZ3MZ15594DTB","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-1","branch":"rostra/worker-1","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MB86YH5T0KN3WDHCWSHDVRQZ","assignment_id":"as-01MB86YH9EG5HE1Z238QWZWYEK","member_id":"mb-01MB86YH9EG5HE1Z238QWZWYEJ","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MB86YH88ZWAVWFM9RQW9MGS7"}');
INSERT INTO "receipts" VALUES(13,'op-01MB86YJ3Q5F01J36NFR1YJT8S',1.79879328370406961438e+09,'workspace commit','mb-01MB86YH9EG5HE1Z238QWZWYEJ','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as 441e8d3275e7.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-1","files":["cart.py"],"commit":"441e8d3275e774f7b9cb7f482c88e23fbd82113f","committed":true,"change_id":null,"operation_id":"op-01MB86YJ3Q5F01J36NFR1YJT8S"}');
INSERT INTO "receipts" VALUES(14,'op-01MB86YJBAJ3TVBBZDAFGP14ZV',1.79879328394656682016e+09,'finish','mb-01MB86YH9EG5HE1Z238QWZWYEJ','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 1 is submitted. There is nothing more to do.","task_id":"tk-01MB86YH5XQ3RSZ3MZ15594DTB","number":1,"state":"submitted","run_id":"rn-01MB86YH5T0KN3WDHCWSHDVRQZ","assignment_id":"as-01MB86YH9EG5HE1Z238QWZWYEK","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-1","result":"441e8d3275e774f7b9cb7f482c88e23fbd82113f","operation_id":"op-01MB86YJBAJ3TVBBZDAFGP14ZV"}');
INSERT INTO "receipts" VALUES(15,'op-01MB86YJCFYC5QS6ZQ4B3Q6SXW',1.79879328398349642753e+09,'workspace integrate','operator','rostra workspace integrate --assignment as-01MB86YH9EG5HE1Z238QWZWYEK --execute','d6bde000a087fcff1e8c15e1ec8cf48f7f754a286245d7fbd3e2eb62a47f099b','done',0,'{"schema":"rostra.workspace-integrate.v1","status":"ok","reason_code":"integrated","next_action":"close_task","message":"Landed 1 file on main, now at 441e8d3275e7. `validate` passed.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-1","assignment_id":"as-01MB86YH9EG5HE1Z238QWZWYEK","task_id":"tk-01MB86YH5XQ3RSZ3MZ15594DTB","target_branch":"main","result":"441e8d3275e774f7b9cb7f482c88e23fbd82113f","strategy":"rebase","change_id":"ch-106f83ef2406dbb6","integration_id":"ig-01MB86YJD1Q96QVKAR9J35ETHK","before":"5d006c08c90559db4630f3ebf2be94b08af954a5","commit":"441e8d3275e774f7b9cb7f482c88e23fbd82113f","files":["cart.py"],"withheld":[],"validated":true,"target_mutated":true,"committed":[],"commit_message":null,"stopped":[],"removed":false,"ignored":[],"operation_id":"op-01MB86YJCFYC5QS6ZQ4B3Q6SXW"}');
INSERT INTO "receipts" VALUES(16,'op-01MB86YJPM6GNN2PRY7W4AVPVC',1.79879328430832839008e+09,'task close','operator','rostra task close 1 --summary ''The cart is in.'' --execute','f78acd9ebe22565dd704e80a70d54496568eff19ca9f70f0494ef6bbc6490582','done',0,'{"schema":"rostra.task-close.v1","status":"ok","reason_code":"task_closed","next_action":"none","message":"Closed task 1.","task_id":"tk-01MB86YH5XQ3RSZ3MZ15594DTB","number":1,"state":"closed","run_id":"rn-01MB86YH5T0KN3WDHCWSHDVRQZ","assignment_id":"as-01MB86YH9EG5HE1Z238QWZWYEK","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-1","result":"441e8d3275e774f7b9cb7f482c88e23fbd82113f","operation_id":"op-01MB86YJPM6GNN2PRY7W4AVPVC"}');
INSERT INTO "receipts" VALUES(17,'op-01MB86YJWM5CWRK1CXHDNMND8T',1.79879328450103092196e+09,'spawn','operator','rostra spawn worker --task 2 --coding-agent standin --execute','47da87f405abeeff4969e361996ddfd1b9280260f414bda7f064ed25cebd3163','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-2 on task 2 in pane %0. It is idle.","member":"worker-2","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MB86YH68Q067VM4P9GA68AY5","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-2","branch":"rostra/worker-2","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MB86YH5T0KN3WDHCWSHDVRQZ","assignment_id":"as-01MB86YJXKAW928NXEWT03SXFB","member_id":"mb-01MB86YJXKAW928NXEWT03SXFA","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MB86YJWM5CWRK1CXHDNMND8T"}');
INSERT INTO "receipts" VALUES(18,'op-01MB86YKQMERCM3NZ70FH1XEGW',1.798793285364991188e+09,'spawn','operator','rostra spawn worker --task 3 --coding-agent standin --execute','1248826760d5339e9689b86ec7e68ae220fe608412df40b2528d8db8a1c00c16','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-3 on task 3 in pane %1. It is idle.","member":"worker-3","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MB86YH6K8YGWSW4T42D0G9S0","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-3","branch":"rostra/worker-3","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MB86YH5T0KN3WDHCWSHDVRQZ","assignment_id":"as-01MB86YKRX59EQW7FKVTBR5PWQ","member_id":"mb-01MB86YKRX59EQW7FKVTBR5PWP","state":"idle","pane_id":"%1","session_mutated":true,"operation_id":"op-01MB86YKQMERCM3NZ70FH1XEGW"}');
INSERT INTO "receipts" VALUES(19,'op-01MB86YMJRVYGVJ5GHD5ZFR7D2',1.79879328623250412939e+09,'workspace commit','mb-01MB86YJXKAW928NXEWT03SXFA','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as 34ac18d2a07f.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-2","files":["price.py"],"commit":"34ac18d2a07f7ce91d1edff1ac2c68fffe3165cb","committed":true,"change_id":null,"operation_id":"op-01MB86YMJRVYGVJ5GHD5ZFR7D2"}');
INSERT INTO "receipts" VALUES(20,'op-01MB86YMT7Q01M77W1BT28X5TT',1.79879328647185873987e+09,'finish','mb-01MB86YJXKAW928NXEWT03SXFA','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 2 is submitted. There is nothing more to do.","task_id":"tk-01MB86YH68Q067VM4P9GA68AY5","number":2,"state":"submitted","run_id":"rn-01MB86YH5T0KN3WDHCWSHDVRQZ","assignment_id":"as-01MB86YJXKAW928NXEWT03SXFB","member":"worker-2","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-2","result":"34ac18d2a07f7ce91d1edff1ac2c68fffe3165cb","operation_id":"op-01MB86YMT7Q01M77W1BT28X5TT"}');
INSERT INTO "receipts" VALUES(21,'op-01MB86YN4YY00H852WCH6KA0P8',1.79879328681546878814e+09,'member create','operator','rostra member create ada --coding-agent standin --execute','9199513aa997b7b98af12fabd5f080ddf116cdb683b09a33780f69a2f8f739f6','done',0,'{"schema":"rostra.member-create.v1","status":"ok","reason_code":"member_created","next_action":"observe_target","message":"Started ada in pane %2. It is idle.","name":"ada","backend":"standin","cwd":"/srv/shop","argv":["python3","-IS","/srv/agent.py"],"permissions":"workspace-write","enforced_by":"nothing: Rostra cannot limit this agent","account":null,"worktree":null,"branch":null,"base":null,"member_id":"mb-01MB86YN53465E2T7XDE5D5CWQ","state":"idle","pane_id":"%2","session_id":null,"item_id":null,"session_mutated":true,"operation_id":"op-01MB86YN4YY00H852WCH6KA0P8"}');
INSERT INTO "receipts" VALUES(22,'op-01MB86YNTRTNZ8MJAF6WKPAEFE',1.79879328751305580134e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','16d021a6ddadddb1da6e14c2c93f0d7d7781af85f49fbfa6e1be4dcc8103299e','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"handoff_delivered_to_idle_tab","next_action":"observe_target","message":"The prompt was submitted to ada.","target":"ada","member_id":"mb-01MB86YN53465E2T7XDE5D5CWQ","session_id":null,"item_id":"in-01MB86YNTWW96X2MP7J6Z99GJR","route":"tmux_idle","delivery_state":"submitted_exact_tab","held_because":null,"session_mutated":true,"prompt_delivered":false,"operation_id":"op-01MB86YNTRTNZ8MJAF6WKPAEFE"}');
INSERT INTO "receipts" VALUES(23,'op-01MB86YP6Y5X4VXGSAMQD785T4',1.79879328790323281283e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','3f092c29330f083a7b10b9e330edf58f9afdff1ae6be76573866adf2374a6bea','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"busy_target_queued","next_action":"none","message":"Queued for ada, because a dialog waits for a person. It goes out by itself when the way is clear.","target":"ada","member_id":"mb-01MB86YN53465E2T7XDE5D5CWQ","session_id":null,"item_id":"in-01MB86YP7K8S3Z971G26YB3E6M","route":"inbox_queue","delivery_state":"queued_not_sent","held_because":"dialog_open","session_mutated":false,"prompt_delivered":false,"operation_id":"op-01MB86YP6Y5X4VXGSAMQD785T4"}');
INSERT INTO "receipts" VALUES(24,'op-01MB86YP80KAXT463JGQJ6QQTZ',1.79879328793678808207e+09,'send','operator','rostra send ada ''<message>'' --execute','be856fdb454d044e8aef60f50f2d0bf670a942c8e98252b75f0a3738f37aeb6e','done',0,'{"schema":"rostra.send.v1","status":"ok","reason_code":"message_stored","next_action":"none","message":"Stored for ada.","target":"ada","member_id":"mb-01MB86YN53465E2T7XDE5D5CWQ","cursor":3,"operation_id":"op-01MB86YP80KAXT463JGQJ6QQTZ"}');
INSERT INTO "receipts" VALUES(25,'op-01MB86YP9HHFPXK7DM0R9XH56Z',1.79879328798635220528e+09,'inbox ack','operator','rostra inbox ack 1 --execute','e9abf7cb8abf0c77e1e24df54d4170dd2034aa709240e45e9fef6760e014e0b0','done',0,'{"schema":"rostra.inbox-ack.v1","status":"ok","reason_code":"mail_acknowledged","next_action":"none","message":"Acknowledged 1 message.","cursor":1,"acknowledged":1,"unread":0,"operation_id":"op-01MB86YP9HHFPXK7DM0R9XH56Z"}');
INSERT INTO "receipts" VALUES(26,'op-01MB86YP9WFVG4Y3KZX2721X56',1.79879328799674487117e+09,'task close','operator','rostra task close 5 --summary ''Too early.'' --execute','d3b466eb485bec425d7aa25252c0f73425aff199084d005b03f2e6fabf88b4dd','refused',5,'{"schema":"rostra.task-close.v1","status":"blocked","reason_code":"wrong_task_state","next_action":"inspect_task","message":"Task 5 is open, not submitted. Only a submitted task can be closed; see also `rostra task cancel`.","task_id":"tk-01MB86YH77SEY2SN8DPZJMBJN3","state":"open","operation_id":"op-01MB86YP9WFVG4Y3KZX2721X56"}');
INSERT INTO "receipts" VALUES(27,'op-01MB86YPAZ4BQ2X4QFPFXT73SK',1.79879328803197026257e+09,'run drive','operator','rostra run drive --coding-agent standin --execute','a138c1bf81392ae574b80504a3dd62d02472aa19d8af1407f5d86577b8833858','done',0,'{"schema":"rostra.run-drive.v1","status":"ok","reason_code":"drive_started","next_action":"observe_run","message":"The autopilot is on, with 3 unfinished tasks. Watch it in `rostra map`.","run_id":"rn-01MB86YH5T0KN3WDHCWSHDVRQZ","state":"driving","since":1798793288.038228,"summary":"1 of 4 tasks closed","coding_agent":"standin","counts":{"open":1,"in_progress":1,"submitted":1,"closed":1,"canceled":1},"parked":[],"obstacles":[],"preflight":[{"check":"sandbox","status":"ok","message":"[sandbox] is off, so each agent keeps its own defaults."},{"check":"budget","status":"ok","message":"No budget is set in [drive]."}],"operation_id":"op-01MB86YPAZ4BQ2X4QFPFXT73SK"}');
INSERT INTO "receipts" VALUES(28,'op-01MB86YPDS413R7MHJZM2PHZ07',1.7987932881216552258e+09,'workspace discard','operator','rostra workspace discard worker-1 --execute','776efa695672ebee5113a7e0e081c457e3c6234a0af442ede32b8113272b8373','done',0,'{"schema":"rostra.workspace-discard.v1","status":"ok","reason_code":"worktree_discarded","next_action":"none","message":"Removed the worktree worker-1. `rostra workspace restore worker-1 -x` brings it back, for 14 days.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-1","branch":"rostra/worker-1","stopped":[],"files":[],"session_mutated":false,"operation_id":"op-01MB86YPDS413R7MHJZM2PHZ07"}');
INSERT INTO "receipts" VALUES(29,'op-01MB86YPJ916K3QQ7WNAMM19HJ',1.79879328826612210276e+09,'stop','operator','rostra stop --execute','ced5936fd217c0d10b4452ae8f62f6498d937f6ae5f4cd11625f5429626e9e3c','done',0,'{"schema":"rostra.stop.v1","status":"ok","reason_code":"run_stopped","next_action":"none","message":"Stopped 3 members. Go on later with `rostra run recover rn-01MB86YH5T0KN3WDHCWSHDVRQZ --reason TEXT -x`.","run_id":"rn-01MB86YH5T0KN3WDHCWSHDVRQZ","state":"stopped","stopped":["worker-2","worker-3","ada"],"session_mutated":true,"operation_id":"op-01MB86YPJ916K3QQ7WNAMM19HJ"}');
CREATE TABLE removed_worktrees (
    worktree_id TEXT PRIMARY KEY,
    stage TEXT NOT NULL,
    removed_at REAL NOT NULL,
    operation_id TEXT,
    state TEXT NOT NULL,
    admin_name TEXT,
    head TEXT,
    tip TEXT,
    ignored TEXT NOT NULL,
    new_branch TEXT
);
INSERT INTO "removed_worktrees" VALUES('wt-01MB86YH99C84ZCDFYDFC1CD4N','kept',1.79879328816416621207e+09,'op-01MB86YPDS413R7MHJZM2PHZ07','ready','worker-1','441e8d3275e774f7b9cb7f482c88e23fbd82113f','441e8d3275e774f7b9cb7f482c88e23fbd82113f','[]',NULL);
CREATE TABLE run_projects (
    run_id TEXT NOT NULL,
    alias TEXT NOT NULL,
    root TEXT NOT NULL,
    target TEXT,
    leased INTEGER NOT NULL,
    PRIMARY KEY (run_id, root),
    UNIQUE (run_id, alias)
);
INSERT INTO "run_projects" VALUES('rn-01MB86YH5T0KN3WDHCWSHDVRQZ','repo','/srv/shop','main',0);
CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    state TEXT NOT NULL,
    created_at REAL NOT NULL,
    stopped_at REAL,
    lead_id TEXT,
    overrides TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    sources TEXT NOT NULL,
    policy TEXT NOT NULL
, goal TEXT, awaits_approval INTEGER NOT NULL DEFAULT 0);
INSERT INTO "runs" VALUES('rn-01MB86YH5T0KN3WDHCWSHDVRQZ','/srv/shop','stopped',1.79879328274700379369e+09,1.79879328846728944778e+09,NULL,'{"archetype":null,"limits":{},"without_roles":[]}','58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28','0.3.0 c66dfd07 c51ba48a','{"archetype":null,"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}},"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3,"land":"local","merge":false,"review":false,"hold":[],"hold_checks":true,"switch_backend":false,"failures_in_a_row":5,"task_usd":null,"task_tokens":null,"task_minutes":null,"run_usd":null,"run_tokens":null,"run_minutes":null},"fingerprint":"58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28","covered":{"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3},"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}}}}',NULL,0);
CREATE TABLE setbacks (
    cause TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    evidence TEXT NOT NULL,
    operation_id TEXT NOT NULL,
    counted INTEGER NOT NULL
, target_commit TEXT);
INSERT INTO "setbacks" VALUES('idle:mb-01MB86YKRX59EQW7FKVTBR5PWP','tk-01MB86YH6K8YGWSW4T42D0G9S0','idle',1.79879328848555064199e+09,'It was idle.','op-01MB86YPS5ANE7KZ8VFB77AR9V',1,NULL);
CREATE TABLE snoozes (
    id TEXT PRIMARY KEY,
    until REAL NOT NULL
);
INSERT INTO "snoozes" VALUES('cleanable',1.79879688847447371481e+09);
CREATE TABLE spawns (
    run_id TEXT NOT NULL,
    member_id TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "spawns" VALUES('rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YH9EG5HE1Z238QWZWYEJ',1.7987932828788540363e+09);
INSERT INTO "spawns" VALUES('rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YJXKAW928NXEWT03SXFA',1.79879328454716253277e+09);
INSERT INTO "spawns" VALUES('rn-01MB86YH5T0KN3WDHCWSHDVRQZ','mb-01MB86YKRX59EQW7FKVTBR5PWP',1.79879328541997122762e+09);
CREATE TABLE task_edges (
    task_id TEXT NOT NULL,
    after_id TEXT NOT NULL,
    PRIMARY KEY (task_id, after_id)
) WITHOUT ROWID;
INSERT INTO "task_edges" VALUES('tk-01MB86YH77SEY2SN8DPZJMBJN3','tk-01MB86YH68Q067VM4P9GA68AY5');
INSERT INTO "task_edges" VALUES('tk-01MB86YH77SEY2SN8DPZJMBJN3','tk-01MB86YH6K8YGWSW4T42D0G9S0');
CREATE TABLE tasks (
    id TEXT PRIMARY KEY,
    run_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    key TEXT,
    title TEXT NOT NULL,
    "group" TEXT,
    project TEXT NOT NULL,
    state TEXT NOT NULL,
    blockers INTEGER NOT NULL,
    parked INTEGER NOT NULL,
    assignment_id TEXT,
    created_by TEXT NOT NULL,
    operation_id TEXT,
    created_at REAL NOT NULL,
    updated_at REAL NOT NULL,
    closed_at REAL,
    summary TEXT,
    evidence TEXT,
    description TEXT NOT NULL
, backend TEXT, model TEXT);
INSERT INTO "tasks" VALUES('tk-01MB86YH5XQ3RSZ3MZ15594DTB','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',1,NULL,'Add the cart','Shop','/srv/shop','closed',0,0,'as-01MB86YH9EG5HE1Z238QWZWYEK','operator','op-01MB86YH5R0APHN0961AGS6067',1.79879328274912333486e+09,1.79879328435031294827e+09,1.79879328435020112994e+09,'The cart is in.',NULL,'Add the cart.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB86YH68Q067VM4P9GA68AY5','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',2,NULL,'Price in €','Shop','/srv/shop','submitted',0,0,'as-01MB86YJXKAW928NXEWT03SXFB','operator','op-01MB86YH65ZY3HCRZ83PYAZ9Q2',1.7987932827603571415e+09,1.79879328649557447428e+09,NULL,NULL,NULL,'Price in €.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB86YH6K8YGWSW4T42D0G9S0','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',3,NULL,'Round the total','Shop','/srv/shop','in_progress',0,0,'as-01MB86YKRX59EQW7FKVTBR5PWQ','operator','op-01MB86YH6G8704RB94BQ24MSDV',1.79879328277117109301e+09,1.79879328541898441317e+09,NULL,NULL,NULL,'Round the total.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB86YH6X2RC7M2RVQ0AVY6JH','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',4,NULL,'Drop the fax','Shop','/srv/shop','canceled',0,0,NULL,'operator','op-01MB86YH6T8ZWAEQHAQ47TX1ZV',1.79879328278112244603e+09,1.79879328280588221544e+09,1.79879328280578207974e+09,'No one has one.',NULL,'Drop the fax.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB86YH77SEY2SN8DPZJMBJN3','rn-01MB86YH5T0KN3WDHCWSHDVRQZ',5,NULL,'Ship it',NULL,'/srv/shop','open',2,0,NULL,'operator','op-01MB86YH74D8A6AYZGHN3GH336',1.79879328279120087618e+09,1.79879328279120087618e+09,NULL,NULL,NULL,'',NULL,NULL);
CREATE TABLE trusted_workspaces (
    project TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    at REAL NOT NULL
, settings TEXT);
INSERT INTO "trusted_workspaces" VALUES('/srv/shop','2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117',1.79879328263807916643e+09,'{"validate":"echo checked"}');
CREATE TABLE verdicts (
    id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    "key" TEXT,
    kind TEXT NOT NULL DEFAULT 'validate',
    command TEXT NOT NULL,
    passed INTEGER NOT NULL,
    failure TEXT,
    timed_out INTEGER NOT NULL DEFAULT 0,
    output TEXT,
    at REAL NOT NULL,
    seconds REAL NOT NULL DEFAULT 0,
    worktree_id TEXT,
    work_tree TEXT,
    target_commit TEXT,
    run_id TEXT
);
INSERT INTO "verdicts" VALUES('vd-01MB86YJKM57S6R173VQWEPJH3','/srv/shop','008ea4880a4fc166c7eef372a61bc474a67fb9527433fd46583e3a7d39dde9e9','validate','echo checked',1,NULL,0,'checked
',1.79879328414456820485e+09,6.752490997314453125e-02,'wt-01MB86YH99C84ZCDFYDFC1CD4N','3387dcd87dcf612df74e4c88c201c7f205a176e2','5d006c08c90559db4630f3ebf2be94b08af954a5',NULL);
INSERT INTO "verdicts" VALUES('vd-1','/srv/shop',NULL,'validate','true',1,NULL,0,'',1.79879328848997974395e+09,1.0,NULL,NULL,'0000000000000000000000000000000000000000','rn-01MB86YH5T0KN3WDHCWSHDVRQZ');
CREATE TABLE worktree_summaries (
    worktree_id TEXT PRIMARY KEY,
    added INTEGER,
    removed INTEGER,
    uncommitted INTEGER,
    tree TEXT,
    target_tip TEXT,
    conflicts TEXT NOT NULL,
    conflicts_with TEXT NOT NULL,
    problem TEXT
);
INSERT INTO "worktree_summaries" VALUES('wt-01MB86YJXE9W64QFECRMBD13KX',1,0,0,'03db528f2a033d379d9b01a846cf43f27693ce24','441e8d3275e774f7b9cb7f482c88e23fbd82113f','["price.py"]','["worker-3"]',NULL);
INSERT INTO "worktree_summaries" VALUES('wt-01MB86YKRQ4MKG0MPMGYXP6QZF',1,0,1,'0082b510d2083f656d97bb434af8129e028c45e0',NULL,'["price.py"]','["main"]',NULL);
CREATE TABLE worktrees (
    id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    name TEXT NOT NULL,
    path TEXT NOT NULL,
    kind TEXT NOT NULL,
    branch TEXT,
    base TEXT NOT NULL,
    target TEXT,
    port INTEGER NOT NULL,
    created_at REAL NOT NULL,
    member_id TEXT,
    state TEXT NOT NULL,
    ready_at REAL,
    copied TEXT NOT NULL,
    setup_output TEXT,
    touched TEXT NOT NULL,
    verdict TEXT,
    verdict_since REAL NOT NULL,
    judge_at REAL NOT NULL,
    made_by_hand INTEGER NOT NULL DEFAULT 0,
    run_id TEXT,
    task_id TEXT,
    assigned INTEGER NOT NULL DEFAULT 0,
    result TEXT,
    landed_result TEXT,
    landed_commit TEXT,
    base_on_target INTEGER NOT NULL DEFAULT 1, landings TEXT NOT NULL DEFAULT '[]', made_branch INTEGER NOT NULL DEFAULT 1, landed_elsewhere TEXT, parent_commits TEXT NOT NULL DEFAULT '[]');
INSERT INTO "worktrees" VALUES('wt-01MB86YH99C84ZCDFYDFC1CD4N','/srv/shop','worker-1','/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-1','work','rostra/worker-1','5d006c08c90559db4630f3ebf2be94b08af954a5','main',20000,1.79879328285839176172e+09,'mb-01MB86YH9EG5HE1Z238QWZWYEJ','removed',1.79879328294310712821e+09,'[]',NULL,'[]',NULL,0.0,0.0,0,'rn-01MB86YH5T0KN3WDHCWSHDVRQZ','tk-01MB86YH5XQ3RSZ3MZ15594DTB',0,'441e8d3275e774f7b9cb7f482c88e23fbd82113f','441e8d3275e774f7b9cb7f482c88e23fbd82113f','441e8d3275e774f7b9cb7f482c88e23fbd82113f',1,'["441e8d3275e774f7b9cb7f482c88e23fbd82113f"]',1,NULL,'[]');
INSERT INTO "worktrees" VALUES('wt-01MB86YJXE9W64QFECRMBD13KX','/srv/shop','worker-2','/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-2','work','rostra/worker-2','441e8d3275e774f7b9cb7f482c88e23fbd82113f','main',20010,1.79879328452750754351e+09,'mb-01MB86YJXKAW928NXEWT03SXFA','ready',1.79879328460757040982e+09,'[]',NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MB86YH5T0KN3WDHCWSHDVRQZ','tk-01MB86YH68Q067VM4P9GA68AY5',1,'34ac18d2a07f7ce91d1edff1ac2c68fffe3165cb',NULL,NULL,1,'[]',1,NULL,'[]');
INSERT INTO "worktrees" VALUES('wt-01MB86YKRQ4MKG0MPMGYXP6QZF','/srv/shop','worker-3','/srv/home/.local/state/rostra/store-files/worktrees/repo-eb5a/worker-3','work','rostra/worker-3','441e8d3275e774f7b9cb7f482c88e23fbd82113f','main',20020,1.79879328540088129044e+09,'mb-01MB86YKRX59EQW7FKVTBR5PWP','ready',1.79879328548092222214e+09,'[]',NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MB86YH5T0KN3WDHCWSHDVRQZ','tk-01MB86YH6K8YGWSW4T42D0G9S0',1,NULL,NULL,NULL,1,'[]',1,NULL,'[]');
CREATE INDEX drives_by_state ON drives (state);
CREATE INDEX setbacks_by_task ON setbacks (task_id, at);
CREATE INDEX events_by_run ON events (run_id, seq);
CREATE INDEX events_by_task ON events (task_id, seq) WHERE task_id IS NOT NULL;
CREATE INDEX events_by_kind ON events (kind, at);
CREATE UNIQUE INDEX receipts_by_operation ON receipts (operation_id) WHERE stage != 'refused';
CREATE INDEX members_by_state ON members (state);
CREATE INDEX members_by_run ON members (run_id);
CREATE INDEX members_by_token ON members (token_hash) WHERE token_hash IS NOT NULL;
CREATE INDEX members_adopted ON members (pid) WHERE adopted;
CREATE INDEX items_open ON items (member_id) WHERE stage != 'done';
CREATE INDEX items_by_operation ON items (operation_id);
CREATE INDEX items_by_turn ON items (turn_id) WHERE turn_id IS NOT NULL;
CREATE INDEX mail_by_recipient ON mail (recipient_id, seq);
CREATE INDEX mail_by_stage ON mail (stage, recipient_id, seq);
CREATE INDEX runs_by_project ON runs (project, created_at);
CREATE UNIQUE INDEX run_projects_leased ON run_projects (root) WHERE leased;
CREATE UNIQUE INDEX tasks_by_number ON tasks (run_id, number);
CREATE UNIQUE INDEX tasks_by_key ON tasks (run_id, key) WHERE key IS NOT NULL;
CREATE INDEX tasks_by_state ON tasks (run_id, state, number);
CREATE INDEX tasks_ready ON tasks (run_id, number) WHERE state = 'open' AND blockers = 0 AND NOT parked;
CREATE INDEX tasks_unfinished ON tasks (run_id, number) WHERE state NOT IN ('closed', 'canceled');
CREATE INDEX task_edges_backwards ON task_edges (after_id);
CREATE INDEX assignments_by_task ON assignments (task_id);
CREATE INDEX assignments_by_member ON assignments (member_id);
CREATE INDEX assignments_by_operation ON assignments (operation_id);
CREATE INDEX assignments_watched ON assignments (run_id) WHERE NOT released;
CREATE UNIQUE INDEX assignments_one_claim ON assignments (task_id)
    WHERE kind = 'work' AND state IN ('starting', 'working', 'submitted');
CREATE INDEX spawns_by_run ON spawns (run_id, at);
CREATE INDEX spawns_by_member ON spawns (member_id);
CREATE INDEX events_of_lifecycle ON events (run_id, seq)
    WHERE (kind GLOB 'task.*' OR kind GLOB 'assignment.*' OR kind GLOB 'run.*'
        OR kind IN ('member.created', 'member.adopted', 'member.resumed')
        OR (kind = 'member.state' AND json_extract(data, '$.state') IN ('waiting', 'limited', 'exited', 'lost')));
CREATE UNIQUE INDEX worktrees_by_path ON worktrees (path) WHERE state != 'removed';
CREATE INDEX worktrees_by_state ON worktrees (state, kind);
CREATE INDEX worktrees_by_member ON worktrees (member_id);
CREATE INDEX worktrees_present ON worktrees (project) WHERE state != 'removed';
CREATE VIEW present_worktrees AS SELECT * FROM worktrees WHERE state != 'removed';
CREATE INDEX assignments_by_worktree ON assignments (worktree_id);
CREATE INDEX integrations_open ON integrations (project) WHERE stage != 'done';
CREATE INDEX integrations_by_assignment ON integrations (assignment_id);
CREATE INDEX integrations_by_task ON integrations (task_id);
CREATE INDEX integrations_by_worktree ON integrations (worktree_id);
CREATE VIEW assignments_with_worktree AS
SELECT a.rowid AS rowid, a.*, w.path AS worktree, w.branch, w.target, w.result,
    w.landed_result AS integrated_result, w.landed_commit AS integrated_commit,
    CASE WHEN a.reviews IS NULL THEN w.base ELSE (
        SELECT judged.base FROM assignments work JOIN worktrees judged ON judged.id = work.worktree_id WHERE work.id = a.reviews
    ) END AS base
FROM assignments a LEFT JOIN worktrees w ON w.id = a.worktree_id;
CREATE INDEX questions_by_task ON questions (task_id);
CREATE INDEX questions_unanswered ON questions (assignment_id) WHERE answer IS NULL;
CREATE VIEW open_questions AS
SELECT q.*, a.member_id, a.run_id FROM questions q JOIN assignments a ON a.id = q.assignment_id
WHERE q.answer IS NULL AND a.state IN ('starting', 'working') AND a.rounds = q.rounds;
CREATE INDEX inspections_by_task ON inspections (task_id);
CREATE INDEX items_awaited ON items (member_id) WHERE stage = 'done' AND body != '';
CREATE INDEX pull_requests_by_worktree ON pull_requests (worktree_id);
CREATE UNIQUE INDEX pull_requests_by_number ON pull_requests (repository_id, number);
CREATE INDEX member_sessions_by_session ON member_sessions (session_id);
CREATE INDEX member_sessions_by_member ON member_sessions (member_id);
CREATE INDEX member_sessions_by_task ON member_sessions (task_id) WHERE task_id IS NOT NULL;
CREATE INDEX member_sessions_by_run ON member_sessions (run_id) WHERE run_id IS NOT NULL;
CREATE VIEW next_member_sessions AS
SELECT id, name, backend, session_id, home, cwd, project, run_id, task_id,
    CASE
        WHEN EXISTS (SELECT 1 FROM member_sessions s WHERE s.session_id = members.session_id)
            THEN (julianday('now') - 2440587.5) * 86400
        WHEN origin = 'found' AND run_id IS NULL THEN 0
        ELSE created_at
    END
FROM members WHERE session_id IS NOT NULL;
CREATE TRIGGER member_sessions_begin AFTER INSERT ON members BEGIN
    INSERT INTO member_sessions SELECT * FROM next_member_sessions WHERE id = NEW.id;
END;
CREATE TRIGGER member_sessions_change AFTER UPDATE OF session_id, home, run_id, task_id, launch ON members
WHEN (NEW.session_id, NEW.home, NEW.run_id, NEW.task_id, NEW.launch)
    IS NOT (OLD.session_id, OLD.home, OLD.run_id, OLD.task_id, OLD.launch) BEGIN
    INSERT INTO member_sessions SELECT * FROM next_member_sessions WHERE id = NEW.id;
    -- A fork may show its parent's conversation while it starts. That goes back to the parent afterwards.
    INSERT INTO member_sessions SELECT * FROM next_member_sessions WHERE id IN (
        SELECT id FROM members
        WHERE session_id = OLD.session_id AND session_id IS NOT NEW.session_id AND state NOT IN ('exited', 'lost'));
END;
CREATE TRIGGER member_sessions_rename AFTER UPDATE OF name ON members WHEN NEW.name != OLD.name BEGIN
    UPDATE member_sessions SET name = NEW.name WHERE member_id = NEW.id;
END;
CREATE INDEX verdicts_by_key ON verdicts ("key") WHERE "key" IS NOT NULL;
CREATE INDEX verdicts_by_worktree ON verdicts (worktree_id) WHERE worktree_id IS NOT NULL;
CREATE INDEX verdicts_by_run ON verdicts (run_id, project) WHERE run_id IS NOT NULL;
CREATE INDEX integrations_by_verdict ON integrations (verdict_id) WHERE verdict_id IS NOT NULL;
CREATE VIEW integrations_with_verdict AS
SELECT i.rowid AS rowid, i.*, coalesce(v.passed, 0) AS validated, v.failure, v.output
FROM integrations i LEFT JOIN verdicts v ON v.id = i.verdict_id;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('mail',3);
INSERT INTO "sqlite_sequence" VALUES('receipts',29);
INSERT INTO "sqlite_sequence" VALUES('events',65);
COMMIT;
PRAGMA user_version = 3;
