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
INSERT INTO "account_moves" VALUES('mb-01MBAFH27S81RXXY29R8Y19H82','personal',1);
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
INSERT INTO "activities" VALUES('mb-01MBAFH27S81RXXY29R8Y19H82','tool_call','Bash: pytest -q');
CREATE TABLE allowances (
    project TEXT NOT NULL,
    path TEXT NOT NULL,
    kind TEXT NOT NULL,
    digest TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (project, path, kind, digest)
);
INSERT INTO "allowances" VALUES('/srv/shop','.env.test','env_file','',1.79886938920326852793e+09);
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
INSERT INTO "assignments" VALUES('as-01MBAFH0S9S80B05AV0PGEQS9W','rn-01MBAFH0QVCNA1JYY31R9HK7V6','tk-01MBAFH0QW6H23MZ9QJYGBGMR3','mb-01MBAFH0S9S80B05AV0PGEQS9V','worker-1','worker','work',NULL,NULL,'op-01MBAFH0RV5N6XFDZXVEYC6F6Z','/srv/shop','closed','All done.',NULL,0,0,1,1.79886938602505326275e+09,1.7988693868069312573e+09,'wt-01MBAFH0S793QKBHKH597S4207',0.0);
INSERT INTO "assignments" VALUES('as-01MBAFH1NNASYC7C03HSXQ1JVJ','rn-01MBAFH0QVCNA1JYY31R9HK7V6','tk-01MBAFH0R059YNZMQNWXAM4XJZ','mb-01MBAFH1NNASYC7C03HSXQ1JVH','worker-2','worker','work',NULL,NULL,'op-01MBAFH1NBKFR85V5PETNXRE0R','/srv/shop','submitted','All done.',NULL,0,0,0,1.79886938693361473078e+09,1.79886938814763855929e+09,'wt-01MBAFH1NKAZZS8PAYTRYJSXM0',0.0);
INSERT INTO "assignments" VALUES('as-01MBAFH27S81RXXY29R8Y19H83','rn-01MBAFH0QVCNA1JYY31R9HK7V6','tk-01MBAFH0R4X0JQ19TMEZ2TVTE6','mb-01MBAFH27S81RXXY29R8Y19H82','worker-3','worker','work',NULL,NULL,'op-01MBAFH27BGCMDJ4CAHYZ26DJQ','/srv/shop','working',NULL,NULL,0,0,0,1.79886938751334476472e+09,1.79886938806874442098e+09,'wt-01MBAFH27QM92FA4KFH3JSXANY',0.0);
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
    operation_id TEXT, turns INTEGER NOT NULL DEFAULT 1, skipped TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (worktree_id, number)
);
INSERT INTO "checkpoints" VALUES('wt-01MBAFH0S793QKBHKH597S4207',0,'start',1.79886938606866645818e+09,'4d37bf511976def1fb615dfbee24e703bb88b5b7','95a2dd88c2cf88d02892bc474240fda5f71a16e9',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBAFH1NKAZZS8PAYTRYJSXM0',0,'start',1.79886938697542595865e+09,'ab71bae44b706e4136b6eff5c5d63f580ac9b54b','3387dcd87dcf612df74e4c88c201c7f205a176e2',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBAFH27QM92FA4KFH3JSXANY',0,'start',1.79886938755518436434e+09,'14c40633d02b53c8e869f7af5f2b5853290ae1d7','3387dcd87dcf612df74e4c88c201c7f205a176e2',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBAFH1NKAZZS8PAYTRYJSXM0',1,'edits',1.79886938880513739579e+09,'c67d7b4b4275d32e9764bcf5803a521dbb12d853','03db528f2a033d379d9b01a846cf43f27693ce24','ab71bae44b706e4136b6eff5c5d63f580ac9b54b',NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBAFH27QM92FA4KFH3JSXANY',1,'edits',1.79886938887084102626e+09,'87b770d2d724cf2ff587b0168143738cd89a11e7','0082b510d2083f656d97bb434af8129e028c45e0','14c40633d02b53c8e869f7af5f2b5853290ae1d7',NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBAFH27QM92FA4KFH3JSXANY',2,'turn',1.79886938920740270617e+09,'4cbecb54c4ff54f8bffde476b873daac651bcbe9','0082b510d2083f656d97bb434af8129e028c45e0','87b770d2d724cf2ff587b0168143738cd89a11e7','Round the total.',NULL,NULL,1,'[]');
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
INSERT INTO "conflicts" VALUES('wt-01MBAFH1NKAZZS8PAYTRYJSXM0+wt-01MBAFH27QM92FA4KFH3JSXANY','/srv/shop','worker-2','worker-3','["wt-01MBAFH1NKAZZS8PAYTRYJSXM0","wt-01MBAFH27QM92FA4KFH3JSXANY"]','["mb-01MBAFH1NNASYC7C03HSXQ1JVH","mb-01MBAFH27S81RXXY29R8Y19H82"]','["tk-01MBAFH0R059YNZMQNWXAM4XJZ","tk-01MBAFH0R4X0JQ19TMEZ2TVTE6"]',0,'["price.py"]',1.79886938821604180343e+09);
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
INSERT INTO "drives" VALUES('rn-01MBAFH0QVCNA1JYY31R9HK7V6','/srv/shop','/srv/tmp/tmux-0/default','off',1.79886938898741817471e+09,1.79886938898741817471e+09,'standin','worker',1,'[{"reason_code":"run_stopped","message":"The run has stopped.","cause":"","task_id":null,"member_id":null,"verb":"run recover","arguments":{},"since":1798869389.1889482,"clears_at":null,"key":""}]');
CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    run_id TEXT,
    member_id TEXT,
    task_id TEXT,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1.79886938592463111871e+09,'config.trusted',NULL,NULL,NULL,'{"digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117"}');
INSERT INTO "events" VALUES(2,1.79886938594160723683e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"personal"}');
INSERT INTO "events" VALUES(3,1.79886938596407032009e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"personal","was":"default"}');
INSERT INTO "events" VALUES(4,1.79886938596813678739e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"work"}');
INSERT INTO "events" VALUES(5,1.79886938597439575192e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"work","was":"personal"}');
INSERT INTO "events" VALUES(6,1.79886938598059892661e+09,'run.started','rn-01MBAFH0QVCNA1JYY31R9HK7V6',NULL,NULL,'{"project":"/srv/shop","target":"main"}');
INSERT INTO "events" VALUES(7,1.79886938598081755642e+09,'task.created','rn-01MBAFH0QVCNA1JYY31R9HK7V6',NULL,'tk-01MBAFH0QW6H23MZ9QJYGBGMR3','{"number":1,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(8,1.79886938598487186426e+09,'task.created','rn-01MBAFH0QVCNA1JYY31R9HK7V6',NULL,'tk-01MBAFH0R059YNZMQNWXAM4XJZ','{"number":2,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(9,1.79886938598838853832e+09,'task.created','rn-01MBAFH0QVCNA1JYY31R9HK7V6',NULL,'tk-01MBAFH0R4X0JQ19TMEZ2TVTE6','{"number":3,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(10,1.79886938599190735824e+09,'task.created','rn-01MBAFH0QVCNA1JYY31R9HK7V6',NULL,'tk-01MBAFH0R7TGMR1E8C2NETG3XF','{"number":4,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(11,1.79886938599559879307e+09,'task.created','rn-01MBAFH0QVCNA1JYY31R9HK7V6',NULL,'tk-01MBAFH0RB9DYKJS42CJ78NKHW','{"number":5,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(12,1.79886938600032830239e+09,'task.canceled','rn-01MBAFH0QVCNA1JYY31R9HK7V6',NULL,'tk-01MBAFH0R7TGMR1E8C2NETG3XF','{"number":4,"state":"canceled","caller":"operator","assignment_id":null}');
INSERT INTO "events" VALUES(13,1.79886938602892971043e+09,'assignment.created','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH0S9S80B05AV0PGEQS9V','tk-01MBAFH0QW6H23MZ9QJYGBGMR3','{"assignment_id":"as-01MBAFH0S9S80B05AV0PGEQS9W","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(14,1.79886938602914309504e+09,'task.claimed','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH0S9S80B05AV0PGEQS9V','tk-01MBAFH0QW6H23MZ9QJYGBGMR3','{"number":1,"state":"in_progress","caller":"operator","assignment_id":"as-01MBAFH0S9S80B05AV0PGEQS9W"}');
INSERT INTO "events" VALUES(15,1798869386.02981,'member.created','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH0S9S80B05AV0PGEQS9V','tk-01MBAFH0QW6H23MZ9QJYGBGMR3','{"name":"worker-1","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(16,1.79886938606233239175e+09,'worktree.created',NULL,'mb-01MBAFH0S9S80B05AV0PGEQS9V',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-1","branch":"rostra/worker-1"}');
INSERT INTO "events" VALUES(17,1.79886938608480906483e+09,'prompt.waiting','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH0S9S80B05AV0PGEQS9V',NULL,'{"item_id":"in-01MBAFH0V4NYWBEKHH44S5H65C","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(18,1.79886938659160065647e+09,'member.state','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH0S9S80B05AV0PGEQS9V','tk-01MBAFH0QW6H23MZ9QJYGBGMR3','{"name":"worker-1","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(19,1.7988693865926423073e+09,'assignment.started','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH0S9S80B05AV0PGEQS9V','tk-01MBAFH0QW6H23MZ9QJYGBGMR3','{"assignment_id":"as-01MBAFH0S9S80B05AV0PGEQS9W","state":"working"}');
INSERT INTO "events" VALUES(20,1.79886938667507219314e+09,'assignment.submitted','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH0S9S80B05AV0PGEQS9V','tk-01MBAFH0QW6H23MZ9QJYGBGMR3','{"assignment_id":"as-01MBAFH0S9S80B05AV0PGEQS9W","state":"submitted","result":"64c92f93c2be7cf519a723c67652e3aab414e367"}');
INSERT INTO "events" VALUES(21,1.79886938667538285249e+09,'task.submitted','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH0S9S80B05AV0PGEQS9V','tk-01MBAFH0QW6H23MZ9QJYGBGMR3','{"number":1,"state":"submitted","caller":"mb-01MBAFH0S9S80B05AV0PGEQS9V","assignment_id":"as-01MBAFH0S9S80B05AV0PGEQS9W"}');
INSERT INTO "events" VALUES(22,1.79886938667579364772e+09,'mail.sent','rn-01MBAFH0QVCNA1JYY31R9HK7V6',NULL,NULL,'{"sender":"worker-1","recipient":"operator"}');
INSERT INTO "events" VALUES(23,1.79886938678551888464e+09,'assignment.integrated','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH0S9S80B05AV0PGEQS9V','tk-01MBAFH0QW6H23MZ9QJYGBGMR3','{"integrated_commit":"64c92f93c2be7cf519a723c67652e3aab414e367","assignment_id":"as-01MBAFH0S9S80B05AV0PGEQS9W","state":"submitted"}');
INSERT INTO "events" VALUES(24,1.79886938680709838867e+09,'assignment.closed','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH0S9S80B05AV0PGEQS9V','tk-01MBAFH0QW6H23MZ9QJYGBGMR3','{"assignment_id":"as-01MBAFH0S9S80B05AV0PGEQS9W","state":"closed"}');
INSERT INTO "events" VALUES(25,1.7988693868075652123e+09,'task.closed','rn-01MBAFH0QVCNA1JYY31R9HK7V6',NULL,'tk-01MBAFH0QW6H23MZ9QJYGBGMR3','{"number":1,"state":"closed","caller":"operator","assignment_id":"as-01MBAFH0S9S80B05AV0PGEQS9W"}');
INSERT INTO "events" VALUES(26,1.79886938691589641568e+09,'member.state','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH0S9S80B05AV0PGEQS9V','tk-01MBAFH0QW6H23MZ9QJYGBGMR3','{"name":"worker-1","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(27,1.79886938693731617934e+09,'assignment.created','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH1NNASYC7C03HSXQ1JVH','tk-01MBAFH0R059YNZMQNWXAM4XJZ','{"assignment_id":"as-01MBAFH1NNASYC7C03HSXQ1JVJ","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(28,1.79886938693752813337e+09,'task.claimed','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH1NNASYC7C03HSXQ1JVH','tk-01MBAFH0R059YNZMQNWXAM4XJZ','{"number":2,"state":"in_progress","caller":"operator","assignment_id":"as-01MBAFH1NNASYC7C03HSXQ1JVJ"}');
INSERT INTO "events" VALUES(29,1.79886938693828511235e+09,'member.created','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH1NNASYC7C03HSXQ1JVH','tk-01MBAFH0R059YNZMQNWXAM4XJZ','{"name":"worker-2","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(30,1.79886938696934175485e+09,'worktree.created',NULL,'mb-01MBAFH1NNASYC7C03HSXQ1JVH',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-2","branch":"rostra/worker-2"}');
INSERT INTO "events" VALUES(31,1.79886938699105954171e+09,'prompt.waiting','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH1NNASYC7C03HSXQ1JVH',NULL,'{"item_id":"in-01MBAFH1QEPAHJ0YE80NMJTZZ3","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(32,1.79886938749500942223e+09,'member.state','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH1NNASYC7C03HSXQ1JVH','tk-01MBAFH0R059YNZMQNWXAM4XJZ','{"name":"worker-2","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(33,1.79886938749581265454e+09,'assignment.started','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH1NNASYC7C03HSXQ1JVH','tk-01MBAFH0R059YNZMQNWXAM4XJZ','{"assignment_id":"as-01MBAFH1NNASYC7C03HSXQ1JVJ","state":"working"}');
INSERT INTO "events" VALUES(34,1.79886938751702260977e+09,'assignment.created','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH27S81RXXY29R8Y19H82','tk-01MBAFH0R4X0JQ19TMEZ2TVTE6','{"assignment_id":"as-01MBAFH27S81RXXY29R8Y19H83","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(35,1.79886938751724290846e+09,'task.claimed','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH27S81RXXY29R8Y19H82','tk-01MBAFH0R4X0JQ19TMEZ2TVTE6','{"number":3,"state":"in_progress","caller":"operator","assignment_id":"as-01MBAFH27S81RXXY29R8Y19H83"}');
INSERT INTO "events" VALUES(36,1.79886938751806616781e+09,'member.created','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH27S81RXXY29R8Y19H82','tk-01MBAFH0R4X0JQ19TMEZ2TVTE6','{"name":"worker-3","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(37,1.79886938754903435706e+09,'worktree.created',NULL,'mb-01MBAFH27S81RXXY29R8Y19H82',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-3","branch":"rostra/worker-3"}');
INSERT INTO "events" VALUES(38,1.79886938757119822502e+09,'prompt.waiting','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH27S81RXXY29R8Y19H82',NULL,'{"item_id":"in-01MBAFH29J83JT5HF8T12N5V42","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(39,1.7988693880680229664e+09,'member.state','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH27S81RXXY29R8Y19H82','tk-01MBAFH0R4X0JQ19TMEZ2TVTE6','{"name":"worker-3","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(40,1.79886938806898331638e+09,'assignment.started','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH27S81RXXY29R8Y19H82','tk-01MBAFH0R4X0JQ19TMEZ2TVTE6','{"assignment_id":"as-01MBAFH27S81RXXY29R8Y19H83","state":"working"}');
INSERT INTO "events" VALUES(41,1.79886938814787244794e+09,'assignment.submitted','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH1NNASYC7C03HSXQ1JVH','tk-01MBAFH0R059YNZMQNWXAM4XJZ','{"assignment_id":"as-01MBAFH1NNASYC7C03HSXQ1JVJ","state":"submitted","result":"dcdde193b701594edffc1c3385c363383cafa309"}');
INSERT INTO "events" VALUES(42,1.79886938814816856385e+09,'task.submitted','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH1NNASYC7C03HSXQ1JVH','tk-01MBAFH0R059YNZMQNWXAM4XJZ','{"number":2,"state":"submitted","caller":"mb-01MBAFH1NNASYC7C03HSXQ1JVH","assignment_id":"as-01MBAFH1NNASYC7C03HSXQ1JVJ"}');
INSERT INTO "events" VALUES(43,1.79886938814847970003e+09,'mail.sent','rn-01MBAFH0QVCNA1JYY31R9HK7V6',NULL,NULL,'{"sender":"worker-2","recipient":"operator"}');
INSERT INTO "events" VALUES(44,1.79886938822787380222e+09,'workspace.conflict','rn-01MBAFH0QVCNA1JYY31R9HK7V6',NULL,'tk-01MBAFH0R059YNZMQNWXAM4XJZ','{"one":"worker-2","other":"worker-3","paths":["price.py"]}');
INSERT INTO "events" VALUES(45,1.7988693882382249832e+09,'member.created',NULL,'mb-01MBAFH2YAT4WZHMT09WY04V40',NULL,'{"name":"ada","backend":"standin","role":null}');
INSERT INTO "events" VALUES(46,1.798869388735755682e+09,'member.state',NULL,'mb-01MBAFH2YAT4WZHMT09WY04V40',NULL,'{"name":"ada","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(47,1.79886938874225401881e+09,'prompt.waiting',NULL,'mb-01MBAFH2YAT4WZHMT09WY04V40',NULL,'{"item_id":"in-01MBAFH3E5RDB1PMAVSJBS80JE","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(48,1798869388.74734,'prompt.typing',NULL,'mb-01MBAFH2YAT4WZHMT09WY04V40',NULL,'{"item_id":"in-01MBAFH3E5RDB1PMAVSJBS80JE","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(49,1.79886938879203772548e+09,'prompt.sent',NULL,'mb-01MBAFH2YAT4WZHMT09WY04V40',NULL,'{"item_id":"in-01MBAFH3E5RDB1PMAVSJBS80JE","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(50,1.79886938880182456965e+09,'member.state',NULL,'mb-01MBAFH2YAT4WZHMT09WY04V40',NULL,'{"name":"ada","state":"waiting","was":"idle"}');
INSERT INTO "events" VALUES(51,1.79886938882407474522e+09,'prompt.typing','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH1NNASYC7C03HSXQ1JVH',NULL,'{"item_id":"in-01MBAFH1QEPAHJ0YE80NMJTZZ3","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(52,1.79886938886867094045e+09,'prompt.sent','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH1NNASYC7C03HSXQ1JVH',NULL,'{"item_id":"in-01MBAFH1QEPAHJ0YE80NMJTZZ3","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(53,1.79886938889137220384e+09,'prompt.typing','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH27S81RXXY29R8Y19H82',NULL,'{"item_id":"in-01MBAFH29J83JT5HF8T12N5V42","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(54,1.79886938893620300294e+09,'prompt.sent','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH27S81RXXY29R8Y19H82',NULL,'{"item_id":"in-01MBAFH29J83JT5HF8T12N5V42","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(55,1.7988693889501419067e+09,'prompt.waiting',NULL,'mb-01MBAFH2YAT4WZHMT09WY04V40',NULL,'{"item_id":"in-01MBAFH3MNH0XCKJFY0W5XKTY5","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(56,1.79886938896121239663e+09,'mail.sent','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH2YAT4WZHMT09WY04V40',NULL,'{"sender":"operator","recipient":"ada"}');
INSERT INTO "events" VALUES(57,1.79886938896176481247e+09,'prompt.waiting',NULL,'mb-01MBAFH2YAT4WZHMT09WY04V40',NULL,'{"item_id":"in-01MBAFH3N14GWB0NGP1FMVV59Z","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(58,1.79886938900436067585e+09,'drive.driving','rn-01MBAFH0QVCNA1JYY31R9HK7V6',NULL,NULL,'{}');
INSERT INTO "events" VALUES(59,1.79886938905153274535e+09,'worktree.removed',NULL,'mb-01MBAFH0S9S80B05AV0PGEQS9V',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-1","branch":"rostra/worker-1","tip":"64c92f93c2be7cf519a723c67652e3aab414e367"}');
INSERT INTO "events" VALUES(60,1.79886938906466770171e+09,'run.stopping','rn-01MBAFH0QVCNA1JYY31R9HK7V6',NULL,NULL,'{}');
INSERT INTO "events" VALUES(61,1.79886938918147373201e+09,'member.state','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH1NNASYC7C03HSXQ1JVH','tk-01MBAFH0R059YNZMQNWXAM4XJZ','{"name":"worker-2","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(62,1.7988693891841425896e+09,'member.state','rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH27S81RXXY29R8Y19H82','tk-01MBAFH0R4X0JQ19TMEZ2TVTE6','{"name":"worker-3","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(63,1.79886938918660092357e+09,'member.state',NULL,'mb-01MBAFH2YAT4WZHMT09WY04V40',NULL,'{"name":"ada","state":"exited","was":"waiting"}');
INSERT INTO "events" VALUES(64,1.79886938918744206431e+09,'run.stopped','rn-01MBAFH0QVCNA1JYY31R9HK7V6',NULL,NULL,'{}');
INSERT INTO "events" VALUES(65,1.79886938919187283516e+09,'drive.attempt','rn-01MBAFH0QVCNA1JYY31R9HK7V6',NULL,'tk-01MBAFH0R4X0JQ19TMEZ2TVTE6','{"cause":"idle","attempt":1}');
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
, forge_id TEXT, strict_bases TEXT NOT NULL DEFAULT '[]');
INSERT INTO "forge_repositories" VALUES('/srv/shop','rp-01MBAFH3WM4SH3AF9GPVQ59GG4','{"kind":"gitea","host":"https://git.example.invalid","owner":"owner","name":"shop"}','me',3,1.7988693892046556473e+09,0.0,0,0.0,NULL,'R1','[]');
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
INSERT INTO "hosts" VALUES('box','me@box.invalid','rostra',NULL,NULL,1.79886938918894815448e+09,NULL,'[{"id":"mb-01MBAFH2YAT4WZHMT09WY04V40","name":"ada","backend":"standin","origin":"spawned","state":"waiting","state_since":1798869388.8017433,"reason":"a dialog is open","freshness":"CACHED","pane_id":"%2","session_id":null,"project":"/srv/shop","cwd":"/srv/shop","branch":"main","account":null,"role":null,"task_id":null,"permissions":"workspace-write","host":null,"cpu_pct":2.0,"memory_bytes":11685888,"tokens":null,"context_pct":null,"limited_until":null,"dialog_id":"dg-cfdddacd5a","exit_code":null,"unseen":false,"queued":2,"held_because":"dialog_open"}]');
CREATE TABLE inspections (
    id TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    files TEXT NOT NULL,
    globs TEXT NOT NULL,
    held TEXT NOT NULL,
    held_digest TEXT NOT NULL,
    flags TEXT NOT NULL,
    released INTEGER NOT NULL
, checks INTEGER NOT NULL DEFAULT 0, added INTEGER, removed INTEGER);
INSERT INTO "inspections" VALUES('as-01MBAFH0S9S80B05AV0PGEQS9W as 64c92f93c2be7cf519a723c67652e3aab414e367','tk-01MBAFH0QW6H23MZ9QJYGBGMR3','["cart.py"]','[]','[]','4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945','[]',0,0,1,0);
INSERT INTO "inspections" VALUES('as-01MBAFH27S81RXXY29R8Y19H83 0000000000000000000000000000000000000000','tk-01MBAFH0R4X0JQ19TMEZ2TVTE6','["tests/a.py"]','["tests"]','["tests/a.py"]','0000000000000000000000000000000000000000000000000000000000000000','[{"reason_code":"deleted_tests","paths":["tests/a.py"],"message":"It deletes tests in tests/a.py."}]',0,0,NULL,NULL);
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
INSERT INTO "integrations" VALUES('ig-01MBAFH1DYCDNS8PT5W5F0G07Q','/srv/shop','as-01MBAFH0S9S80B05AV0PGEQS9W','tk-01MBAFH0QW6H23MZ9QJYGBGMR3','op-01MBAFH1DRCB46F0RVK2TV2PNZ','64c92f93c2be7cf519a723c67652e3aab414e367','main','rebase',1.79886938668620038027e+09,'done','6599943e07a5cad6a733365edd7a231cd113c0a1','64c92f93c2be7cf519a723c67652e3aab414e367','/srv/shop','integrated',NULL,'["cart.py"]',1.79886938678525614733e+09,'wt-01MBAFH0S793QKBHKH597S4207','vd-01MBAFH1GB34G8R8DE0V2CE8VH');
CREATE TABLE issue_links (
    subject_id TEXT PRIMARY KEY,
    repository TEXT NOT NULL,
    number INTEGER NOT NULL
);
INSERT INTO "issue_links" VALUES('tk-01MBAFH0R4X0JQ19TMEZ2TVTE6','https://git.example.invalid/owner/shop',7);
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
, images TEXT NOT NULL DEFAULT '[]');
INSERT INTO "items" VALUES('in-01MBAFH0V4NYWBEKHH44S5H65C','mb-01MBAFH0S9S80B05AV0PGEQS9V','prompt','You are worker-1, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-1. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 1 (tk-01MBAFH0QW6H23MZ9QJYGBGMR3): Add the cart

Add the cart.
It''s ''quoted'', and has tests.',1.7988693860845618248e+09,NULL,NULL,'op-01MBAFH0RV5N6XFDZXVEYC6F6Z','operator','waiting','queued_not_sent','not_running',NULL,NULL,'0','{"home":"/srv/accounts/work","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-3","session_id":"5e55","folder":null}',NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBAFH1QEPAHJ0YE80NMJTZZ3','mb-01MBAFH1NNASYC7C03HSXQ1JVH','prompt','You are worker-2, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-2. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 2 (tk-01MBAFH0R059YNZMQNWXAM4XJZ): Price in €

Price in €.
It''s ''quoted'', and has tests.',1.79886938699081182484e+09,NULL,NULL,'op-01MBAFH1NBKFR85V5PETNXRE0R','operator','sent','submitted_exact_tab',NULL,NULL,1.79886938883393549914e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-2","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MBAFH1NNASYC7C03HSXQ1JVH"}',NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBAFH29J83JT5HF8T12N5V42','mb-01MBAFH27S81RXXY29R8Y19H82','prompt','You are worker-3, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-3. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 3 (tk-01MBAFH0R4X0JQ19TMEZ2TVTE6): Round the total

Round the total.
It''s ''quoted'', and has tests.',1.79886938757094526288e+09,NULL,NULL,'op-01MBAFH27BGCMDJ4CAHYZ26DJQ','operator','sent','submitted_exact_tab',NULL,NULL,1.79886938890145254132e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-3","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MBAFH27S81RXXY29R8Y19H82"}',NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBAFH3E5RDB1PMAVSJBS80JE','mb-01MBAFH2YAT4WZHMT09WY04V40','prompt','LAB:ask=make',1.79886938874198341366e+09,1.79895578874198341368e+09,NULL,'op-01MBAFH3E4DN5TGPD2JPJFRZQE','operator','sent','submitted_exact_tab',NULL,NULL,1.79886938875723958013e+09,NULL,'{"home":"/srv/home","cwd":"/srv/shop","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MBAFH2YAT4WZHMT09WY04V40"}',NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBAFH3MNH0XCKJFY0W5XKTY5','mb-01MBAFH2YAT4WZHMT09WY04V40','prompt','Then tidy up.',1.7988693889498763084e+09,1.79895578894987630842e+09,NULL,'op-01MBAFH3MEPPR01YFJJH913F1Z','operator','waiting','queued_not_sent','dialog_open',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBAFH3N14GWB0NGP1FMVV59Z','mb-01MBAFH2YAT4WZHMT09WY04V40','notice','Rostra: you have new mail. Read it with the rostra `inbox` tool (or `rostra inbox`), then `inbox_ack` it.',1.79886938896156525617e+09,NULL,'rostra:mail','op-01MBAFH3MSFGJ6408WVXF75A9S','operator','waiting','queued_not_sent',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'[]');
CREATE TABLE launch_choices (
    project TEXT NOT NULL,
    at REAL NOT NULL,
    coding_agent TEXT NOT NULL,
    model TEXT,
    permissions TEXT NOT NULL,
    worktree INTEGER NOT NULL,
    account TEXT
);
INSERT INTO "launch_choices" VALUES('/srv/shop',1.79886938873640155793e+09,'standin',NULL,'workspace-write',0,NULL);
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
INSERT INTO "mail" VALUES(1,1.79886938667570924757e+09,'rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH0S9S80B05AV0PGEQS9V','worker-1','operator','worker-1 finished task 1 (tk-01MBAFH0QW6H23MZ9QJYGBGMR3, assignment as-01MBAFH0S9S80B05AV0PGEQS9W): Add the cart
Next: `workspace integrate` the assignment as-01MBAFH0S9S80B05AV0PGEQS9W and `task close` the task, or `task reopen` it.

All done.','op-01MBAFH1DCDH1N1G6Y8ZV851PK','acknowledged','tk-01MBAFH0QW6H23MZ9QJYGBGMR3');
INSERT INTO "mail" VALUES(2,1.79886938814841055873e+09,'rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH1NNASYC7C03HSXQ1JVH','worker-2','operator','worker-2 finished task 2 (tk-01MBAFH0R059YNZMQNWXAM4XJZ, assignment as-01MBAFH1NNASYC7C03HSXQ1JVJ): Price in €
Next: `workspace integrate` the assignment as-01MBAFH1NNASYC7C03HSXQ1JVJ and `task close` the task, or `task reopen` it.

All done.','op-01MBAFH2VDXB7FT1MXG49XMZRQ','read','tk-01MBAFH0R059YNZMQNWXAM4XJZ');
INSERT INTO "mail" VALUES(3,1.79886938896110677721e+09,'rn-01MBAFH0QVCNA1JYY31R9HK7V6','operator','operator','mb-01MBAFH2YAT4WZHMT09WY04V40','The schema has landed.','op-01MBAFH3MSFGJ6408WVXF75A9S','announced',NULL);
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
INSERT INTO "member_sessions" VALUES('mb-01MBAFH27S81RXXY29R8Y19H82','worker-3','standin','5e55','/srv/accounts/work','/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-3','/srv/shop','rn-01MBAFH0QVCNA1JYY31R9HK7V6','tk-01MBAFH0R4X0JQ19TMEZ2TVTE6',1.79886938751331949227e+09);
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
, reason_code TEXT, start_limits TEXT NOT NULL DEFAULT '[]', preset TEXT, background_id TEXT, endpoint TEXT, named_after_prompt INTEGER NOT NULL DEFAULT 0, started_at REAL, standby TEXT, asleep INTEGER NOT NULL DEFAULT 0, notes TEXT NOT NULL DEFAULT '{}');
INSERT INTO "members" VALUES('mb-01MBAFH0S9S80B05AV0PGEQS9V','worker-1','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-1','/srv/home',0.0,1.79886938602503037446e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20000","ROSTRA_ASSIGNMENT":"as-01MBAFH0S9S80B05AV0PGEQS9W","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBAFH0S9S80B05AV0PGEQS9V/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBAFH0S9S80B05AV0PGEQS9V/no-push.gitconfig''"}','rn-01MBAFH0QVCNA1JYY31R9HK7V6','worker','tk-01MBAFH0QW6H23MZ9QJYGBGMR3',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','68-1798869386','%0',69,76,1486151,1,-15,1.79886938691368770603e+09,'exited',1.79886938691581392286e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,NULL,NULL,1.79886938691581392286e+09,NULL,NULL,'[]',NULL,NULL,'{}',0,1.7988693861135339737e+09,NULL,0,'{}');
INSERT INTO "members" VALUES('mb-01MBAFH1NNASYC7C03HSXQ1JVH','worker-2','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-2','/srv/home',0.0,1.79886938693359017373e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20010","ROSTRA_ASSIGNMENT":"as-01MBAFH1NNASYC7C03HSXQ1JVJ","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBAFH1NNASYC7C03HSXQ1JVH/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBAFH1NNASYC7C03HSXQ1JVH/no-push.gitconfig''"}','rn-01MBAFH0QVCNA1JYY31R9HK7V6','worker','tk-01MBAFH0R059YNZMQNWXAM4XJZ',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','304-1798869386','%0',305,312,1486241,1,-15,1.79886938917919182775e+09,'exited',1.79886938918136811251e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'rostra/worker-2',NULL,1.79886938918136811251e+09,NULL,NULL,'[]',NULL,NULL,'{}',0,1.79886938701353430751e+09,NULL,0,'{}');
INSERT INTO "members" VALUES('mb-01MBAFH27S81RXXY29R8Y19H82','worker-3','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-3','/srv/home',0.0,1.79886938751331949227e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20020","ROSTRA_ASSIGNMENT":"as-01MBAFH27S81RXXY29R8Y19H83","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBAFH27S81RXXY29R8Y19H82/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBAFH27S81RXXY29R8Y19H82/no-push.gitconfig''"}','rn-01MBAFH0QVCNA1JYY31R9HK7V6','worker','tk-01MBAFH0R4X0JQ19TMEZ2TVTE6',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','304-1798869386','%1',392,399,1486299,1,-15,1.79886938918207144738e+09,'exited',1.79886938918410229683e+09,'stopped','unknown','not_running','{"question":"Allow make?","options":["Yes","No"],"selected":null}',NULL,NULL,0,0,0,'rostra/worker-3','{"tokens":1200,"context_pct":0.6,"quota":{"windows":[{"minutes":300,"used_pct":42.5,"resets_at":1798872989.1889482}],"at":1798869389.1889482},"refused":null,"cursor":null}',1.79886938918410229683e+09,'{"at":1798869389.1889482,"cpu_seconds":1.5,"cpu_pct":2.0,"memory_bytes":1048576}',NULL,'[]',NULL,NULL,'{}',0,1.79886938759353470808e+09,NULL,0,'{}');
INSERT INTO "members" VALUES('mb-01MBAFH2YAT4WZHMT09WY04V40','ada','standin','spawned','/srv/shop','/srv/shop','/srv/home',0.0,1.7988693882345993519e+09,1,'workspace-write',NULL,'{}',NULL,NULL,NULL,NULL,'[]',NULL,0,1,'/srv/tmp/tmux-0/default','304-1798869386','%2',556,563,1486365,1,-15,1.79886938918459463121e+09,'exited',1.79886938918652296067e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'main',NULL,1.79886938918652296067e+09,NULL,NULL,'[]',NULL,NULL,'{}',0,1.79886938825353503231e+09,NULL,0,'{}');
CREATE TABLE nights (
    run_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    report TEXT NOT NULL,
    PRIMARY KEY (run_id, number)
);
INSERT INTO "nights" VALUES('rn-01MBAFH0QVCNA1JYY31R9HK7V6',1,1.79886938920265412335e+09,'{"run_id": "rn-01MBAFH0QVCNA1JYY31R9HK7V6", "goal": null, "autopilot": "off", "autopilot_at": null, "night": 1, "branches": {"main": null}, "counts": {"landed": 1, "working": 2, "canceled": 1, "waiting": 1}, "seconds": 3, "tokens": 0, "usd": 0.0, "partial": false, "obstacles": [{"reason_code": "run_stopped", "message": "The run has stopped.", "command": "rostra run recover ID --reason TEXT --execute", "task_id": null, "member_id": null}], "tasks": [{"id": "tk-01MBAFH0R059YNZMQNWXAM4XJZ", "number": 2, "title": "Price in \u20ac", "outcome": "working", "why": "worker-2 has submitted it.", "command": "rostra task show 2", "commit": null, "held_paths": [], "flags": [], "attempts": 0, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "All done.", "added": null, "removed": null, "review": null, "review_summary": "", "reverted": null}, {"id": "tk-01MBAFH0R4X0JQ19TMEZ2TVTE6", "number": 3, "title": "Round the total", "outcome": "working", "why": "worker-3 ended before it finished.", "command": "rostra task show 3", "commit": null, "held_paths": [], "flags": [], "attempts": 1, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "", "added": null, "removed": null, "review": null, "review_summary": "", "reverted": null}, {"id": "tk-01MBAFH0RB9DYKJS42CJ78NKHW", "number": 5, "title": "Ship it", "outcome": "waiting", "why": "It waits for task 2, 3.", "command": null, "commit": null, "held_paths": [], "flags": [], "attempts": 0, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "", "added": null, "removed": null, "review": null, "review_summary": "", "reverted": null}, {"id": "tk-01MBAFH0QW6H23MZ9QJYGBGMR3", "number": 1, "title": "Add the cart", "outcome": "landed", "why": "", "command": "rostra task show 1", "commit": "64c92f93c2be7cf519a723c67652e3aab414e367", "held_paths": [], "flags": [], "attempts": 0, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "All done.", "added": 1, "removed": 0, "review": null, "review_summary": "", "reverted": null}, {"id": "tk-01MBAFH0R7TGMR1E8C2NETG3XF", "number": 4, "title": "Drop the fax", "outcome": "canceled", "why": "No one has one.", "command": null, "commit": null, "held_paths": [], "flags": [], "attempts": 0, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "", "added": null, "removed": null, "review": null, "review_summary": "", "reverted": null}]}');
CREATE TABLE notified (
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    since REAL NOT NULL,
    PRIMARY KEY (subject, kind, detail)
);
INSERT INTO "notified" VALUES('mb-01MBAFH2YAT4WZHMT09WY04V40','waiting','dg-cfdddacd5a',1.79886938880174326893e+09);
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
, move_to TEXT);
INSERT INTO "pull_requests" VALUES('pr-01MBAFH3WM4SH3AF9GPVQ59GG5','rp-01MBAFH3WM4SH3AF9GPVQ59GG4','wt-01MBAFH27QM92FA4KFH3JSXANY',8,'closed','1111111111111111111111111111111111111111','1111111111111111111111111111111111111111',NULL,'{"number":8,"url":"https://git.example.invalid/owner/shop/pulls/8","title":"Round the total","body":"Closes #7","state":"closed","draft":false,"head":"1111111111111111111111111111111111111111","head_branch":"rostra/worker-3","head_repository":"owner/shop","base_branch":"main","mergeable":true,"merge_state":"unknown","lacked_tip":null,"has_queue":false,"queued":false,"checks_hidden":false,"head_repository_id":null,"merge_commit":null,"checks":[{"name":"tests","state":"failed","description":"2 failed","url":"","job_id":null}],"reviews":[{"author":"reviewer","state":"changes_requested","can_push":null}],"comments":[{"id":"c1","author":"reviewer","body":"Round up.","path":"price.py","line":1,"standing":"writer"}],"stamp":{"pull":"","checks":""}}','[]',1.79886938920498776432e+09,1,0.0,1,'["c1"]','[]',NULL,NULL,NULL);
CREATE TABLE pushes (
    worktree_id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    remote TEXT NOT NULL,
    branch TEXT NOT NULL,
    pushed TEXT,
    pushing TEXT,
    theirs TEXT
, source TEXT);
INSERT INTO "pushes" VALUES('wt-01MBAFH27QM92FA4KFH3JSXANY','/srv/shop','origin','rostra/worker-3','1111111111111111111111111111111111111111',NULL,NULL,NULL);
CREATE TABLE questions (
    id TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    assignment_id TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    text TEXT NOT NULL,
    asked_at REAL NOT NULL,
    answer TEXT
);
INSERT INTO "questions" VALUES('qu-1','tk-01MBAFH0R4X0JQ19TMEZ2TVTE6','as-01MBAFH27S81RXXY29R8Y19H83',0,'Tabs or spaces?',1.79886938920343852042e+09,'Spaces.');
CREATE TABLE quota_samples (
    backend TEXT NOT NULL,
    home TEXT NOT NULL,
    at REAL NOT NULL,
    windows TEXT NOT NULL,
    limited INTEGER NOT NULL,
    limited_until REAL,
    PRIMARY KEY (backend, home, limited, at)
);
INSERT INTO "quota_samples" VALUES('claude','/srv/accounts/work',1.79886938918894815448e+09,'[{"minutes":300,"used_pct":42.5,"resets_at":1798872989.1889482}]',0,NULL);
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
INSERT INTO "race_entries" VALUES('wt-01MBAFH27QM92FA4KFH3JSXANY','/srv/shop','totals','Round the total.','standin','m1',2,0);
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
INSERT INTO "receipts" VALUES(1,'op-01MBAFH0NVPPPH0B1DNDKGNNH5',1.79886938591565251352e+09,'config trust','operator','rostra config trust --execute','e446b4ef9afa94b9ecaf18ee32e321edae3740093b17f6760308514534e88df8','done',0,'{"schema":"rostra.config-trust.v1","status":"ok","reason_code":"workspace_trusted","next_action":"none","message":"Trusted [workspace] in /srv/shop/rostra.toml. `validate` runs what agents wrote. When you ask for it or for `setup`, they run as you, in no sandbox.","file":"/srv/shop/rostra.toml","digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117","trusted":true,"text":"[workspace]\nvalidate = \"echo checked\"","operation_id":"op-01MBAFH0NVPPPH0B1DNDKGNNH5"}');
INSERT INTO "receipts" VALUES(2,'op-01MBAFH0PAAP1W5SB3WKTCKHTV',1.79886938593053627008e+09,'auth save','operator','rostra auth save personal --home ''<home>'' --execute','a145c11886de0e65bcb5b8a01d0a2e9ca361d78c41284a2d7871a737469b2b97','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved personal. Choose it with `rostra auth use personal --coding-agent claude -x`.","backend":"claude","label":"personal","logged_in":true,"operation_id":"op-01MBAFH0PAAP1W5SB3WKTCKHTV"}');
INSERT INTO "receipts" VALUES(3,'op-01MBAFH0PSMX4AG0XEAA72KR3P',1.79886938594552087782e+09,'auth use','operator','rostra auth use personal --execute','3f4ded989fa8042e13904a68a9d0f16d3517d957a0639b93619e0a3b86648839','done',0,'{"schema":"rostra.auth-use.v1","status":"warning","reason_code":"account_selected","next_action":"none","message":"New launches of claude use personal (capacity unknown). ANTHROPIC_AUTH_TOKEN is set, and claude prefers it to the login of any account. Unset it to use the account.","backend":"claude","selected":"personal","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"default","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"warnings":["account_overridden"],"operation_id":"op-01MBAFH0PSMX4AG0XEAA72KR3P"}');
INSERT INTO "receipts" VALUES(4,'op-01MBAFH0QE1645X2QMWQDMEJ2K',1.79886938596683669091e+09,'auth save','operator','rostra auth save work --home ''<home>'' --execute','a279093082822436d33dae1580313b49500dce95d97c8277ab6374896896142e','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved work. Choose it with `rostra auth use work --coding-agent claude -x`.","backend":"claude","label":"work","logged_in":true,"operation_id":"op-01MBAFH0QE1645X2QMWQDMEJ2K"}');
INSERT INTO "receipts" VALUES(5,'op-01MBAFH0QJRRMD7C7AD7TTNYYW',1.7988693859704289437e+09,'auth use','operator','rostra auth use work --execute','7c2147bb37fc3f9f8224d681a43d2872e4a78d6f91bd886f43aea107ae41a4d7','done',0,'{"schema":"rostra.auth-use.v1","status":"warning","reason_code":"account_selected","next_action":"none","message":"New launches of claude use work (capacity unknown). ANTHROPIC_AUTH_TOKEN is set, and claude prefers it to the login of any account. Unset it to use the account.","backend":"claude","selected":"work","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"personal","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"warnings":["account_overridden"],"operation_id":"op-01MBAFH0QJRRMD7C7AD7TTNYYW"}');
INSERT INTO "receipts" VALUES(6,'op-01MBAFH0QTJ83PRDWVT8PVHK5M',1.79886938597873258585e+09,'task create','operator','rostra task create ''Add the cart'' --description ''<description>'' --group Shop --execute','1e76c0272679b5c4d1f9e7dcb6e82fc4f7c890db1eb41eeccf9a9dbf9795e815','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 1 (tk-01MBAFH0QW6H23MZ9QJYGBGMR3).","task_id":"tk-01MBAFH0QW6H23MZ9QJYGBGMR3","number":1,"state":"open","run_id":"rn-01MBAFH0QVCNA1JYY31R9HK7V6","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBAFH0QTJ83PRDWVT8PVHK5M"}');
INSERT INTO "receipts" VALUES(7,'op-01MBAFH0QZ7B3WP0HWA47GZ9YR',1.79886938598372244832e+09,'task create','operator','rostra task create ''Price in €'' --description ''<description>'' --group Shop --execute','9da9accb2c00d18b42af4a40437d6376a2479575a9d52bee883a69df9c8ca6d2','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 2 (tk-01MBAFH0R059YNZMQNWXAM4XJZ).","task_id":"tk-01MBAFH0R059YNZMQNWXAM4XJZ","number":2,"state":"open","run_id":"rn-01MBAFH0QVCNA1JYY31R9HK7V6","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBAFH0QZ7B3WP0HWA47GZ9YR"}');
INSERT INTO "receipts" VALUES(8,'op-01MBAFH0R3TCR412TGH12WNWMD',1.79886938598736810688e+09,'task create','operator','rostra task create ''Round the total'' --description ''<description>'' --group Shop --execute','13462443470ac30c2e00cf676f279e3b9de0dcc0691228ead025217b1fc40f19','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 3 (tk-01MBAFH0R4X0JQ19TMEZ2TVTE6).","task_id":"tk-01MBAFH0R4X0JQ19TMEZ2TVTE6","number":3,"state":"open","run_id":"rn-01MBAFH0QVCNA1JYY31R9HK7V6","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBAFH0R3TCR412TGH12WNWMD"}');
INSERT INTO "receipts" VALUES(9,'op-01MBAFH0R6JRTPYFHCAK16WASH',1.79886938599092102049e+09,'task create','operator','rostra task create ''Drop the fax'' --description ''<description>'' --group Shop --execute','c7c87c3bf813faaf54cf7590756b77d9295d53e7448dad2f13fa2318c476d0b6','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 4 (tk-01MBAFH0R7TGMR1E8C2NETG3XF).","task_id":"tk-01MBAFH0R7TGMR1E8C2NETG3XF","number":4,"state":"open","run_id":"rn-01MBAFH0QVCNA1JYY31R9HK7V6","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBAFH0R6JRTPYFHCAK16WASH"}');
INSERT INTO "receipts" VALUES(10,'op-01MBAFH0RAZ3HKRHGF4XTZF339',1.7988693859943788052e+09,'task create','operator','rostra task create ''Ship it'' --after 2 --after 3 --execute','82f160b4b8d93ab759ff8dc9e5edcaa2af2d48c1065bf14d1ecedb4422a80b81','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 5 (tk-01MBAFH0RB9DYKJS42CJ78NKHW). It waits for 2 tasks.","task_id":"tk-01MBAFH0RB9DYKJS42CJ78NKHW","number":5,"state":"open","run_id":"rn-01MBAFH0QVCNA1JYY31R9HK7V6","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBAFH0RAZ3HKRHGF4XTZF339"}');
INSERT INTO "receipts" VALUES(11,'op-01MBAFH0REAQMB9RD62NDG7KEP',1.79886938599898576736e+09,'task cancel','operator','rostra task cancel 4 --reason ''No one has one.'' --execute','e5cd44897995587be2acd796e1492469c2b52eea3c6fb51dea27604bd134919c','done',0,'{"schema":"rostra.task-cancel.v1","status":"ok","reason_code":"task_canceled","next_action":"none","message":"Canceled task 4.","task_id":"tk-01MBAFH0R7TGMR1E8C2NETG3XF","number":4,"state":"canceled","run_id":"rn-01MBAFH0QVCNA1JYY31R9HK7V6","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBAFH0REAQMB9RD62NDG7KEP"}');
INSERT INTO "receipts" VALUES(12,'op-01MBAFH0RV5N6XFDZXVEYC6F6Z',1.79886938601166725161e+09,'spawn','operator','rostra spawn worker --task 1 --coding-agent standin --execute','cc422c823ebfcff7d6d61fecae29fcffda33abdd0841f1d9c6535d12c931a54c','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-1 on task 1 in pane %0. It is idle.","member":"worker-1","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MBAFH0QW6H23MZ9QJYGBGMR3","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-1","branch":"rostra/worker-1","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MBAFH0QVCNA1JYY31R9HK7V6","assignment_id":"as-01MBAFH0S9S80B05AV0PGEQS9W","member_id":"mb-01MBAFH0S9S80B05AV0PGEQS9V","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MBAFH0RV5N6XFDZXVEYC6F6Z"}');
INSERT INTO "receipts" VALUES(13,'op-01MBAFH1B71Y9KA7JZ08WVNE5Q',1.79886938659990882876e+09,'workspace commit','mb-01MBAFH0S9S80B05AV0PGEQS9V','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as 64c92f93c2be.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-1","files":["cart.py"],"commit":"64c92f93c2be7cf519a723c67652e3aab414e367","committed":true,"change_id":null,"operation_id":"op-01MBAFH1B71Y9KA7JZ08WVNE5Q"}');
INSERT INTO "receipts" VALUES(14,'op-01MBAFH1DCDH1N1G6Y8ZV851PK',1798869386.66853,'finish','mb-01MBAFH0S9S80B05AV0PGEQS9V','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 1 is submitted. There is nothing more to do.","task_id":"tk-01MBAFH0QW6H23MZ9QJYGBGMR3","number":1,"state":"submitted","run_id":"rn-01MBAFH0QVCNA1JYY31R9HK7V6","assignment_id":"as-01MBAFH0S9S80B05AV0PGEQS9W","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-1","result":"64c92f93c2be7cf519a723c67652e3aab414e367","operation_id":"op-01MBAFH1DCDH1N1G6Y8ZV851PK"}');
INSERT INTO "receipts" VALUES(15,'op-01MBAFH1DRCB46F0RVK2TV2PNZ',1.79886938668046808239e+09,'workspace integrate','operator','rostra workspace integrate --assignment as-01MBAFH0S9S80B05AV0PGEQS9W --execute','24bd5fef7b156205f54f3f077c1f474f16971b7939c8d13057c734b149eb1052','done',0,'{"schema":"rostra.workspace-integrate.v1","status":"ok","reason_code":"integrated","next_action":"close_task","message":"Landed 1 file on main, now at 64c92f93c2be. `validate` passed.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-1","assignment_id":"as-01MBAFH0S9S80B05AV0PGEQS9W","task_id":"tk-01MBAFH0QW6H23MZ9QJYGBGMR3","target_branch":"main","result":"64c92f93c2be7cf519a723c67652e3aab414e367","strategy":"rebase","change_id":"ch-e4bdc2af22f9f6dd","integration_id":"ig-01MBAFH1DYCDNS8PT5W5F0G07Q","before":"6599943e07a5cad6a733365edd7a231cd113c0a1","commit":"64c92f93c2be7cf519a723c67652e3aab414e367","files":["cart.py"],"withheld":[],"validated":true,"target_mutated":true,"committed":[],"commit_message":null,"stopped":[],"removed":false,"ignored":[],"operation_id":"op-01MBAFH1DRCB46F0RVK2TV2PNZ"}');
INSERT INTO "receipts" VALUES(16,'op-01MBAFH1H5S43GT8MTR6H4JNRP',1.79886938678965520865e+09,'task close','operator','rostra task close 1 --summary ''The cart is in.'' --execute','f78acd9ebe22565dd704e80a70d54496568eff19ca9f70f0494ef6bbc6490582','done',0,'{"schema":"rostra.task-close.v1","status":"ok","reason_code":"task_closed","next_action":"none","message":"Closed task 1.","task_id":"tk-01MBAFH0QW6H23MZ9QJYGBGMR3","number":1,"state":"closed","run_id":"rn-01MBAFH0QVCNA1JYY31R9HK7V6","assignment_id":"as-01MBAFH0S9S80B05AV0PGEQS9W","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-1","result":"64c92f93c2be7cf519a723c67652e3aab414e367","operation_id":"op-01MBAFH1H5S43GT8MTR6H4JNRP"}');
INSERT INTO "receipts" VALUES(17,'op-01MBAFH1NBKFR85V5PETNXRE0R',1798869386.92393,'spawn','operator','rostra spawn worker --task 2 --coding-agent standin --execute','47da87f405abeeff4969e361996ddfd1b9280260f414bda7f064ed25cebd3163','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-2 on task 2 in pane %0. It is idle.","member":"worker-2","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MBAFH0R059YNZMQNWXAM4XJZ","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-2","branch":"rostra/worker-2","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MBAFH0QVCNA1JYY31R9HK7V6","assignment_id":"as-01MBAFH1NNASYC7C03HSXQ1JVJ","member_id":"mb-01MBAFH1NNASYC7C03HSXQ1JVH","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MBAFH1NBKFR85V5PETNXRE0R"}');
INSERT INTO "receipts" VALUES(18,'op-01MBAFH27BGCMDJ4CAHYZ26DJQ',1.79886938749991202356e+09,'spawn','operator','rostra spawn worker --task 3 --coding-agent standin --execute','1248826760d5339e9689b86ec7e68ae220fe608412df40b2528d8db8a1c00c16','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-3 on task 3 in pane %1. It is idle.","member":"worker-3","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MBAFH0R4X0JQ19TMEZ2TVTE6","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-3","branch":"rostra/worker-3","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MBAFH0QVCNA1JYY31R9HK7V6","assignment_id":"as-01MBAFH27S81RXXY29R8Y19H83","member_id":"mb-01MBAFH27S81RXXY29R8Y19H82","state":"idle","pane_id":"%1","session_mutated":true,"operation_id":"op-01MBAFH27BGCMDJ4CAHYZ26DJQ"}');
INSERT INTO "receipts" VALUES(19,'op-01MBAFH2SAM9X6RF1G34447C7R',1.79886938807463169095e+09,'workspace commit','mb-01MBAFH1NNASYC7C03HSXQ1JVH','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as dcdde193b701.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-2","files":["price.py"],"commit":"dcdde193b701594edffc1c3385c363383cafa309","committed":true,"change_id":null,"operation_id":"op-01MBAFH2SAM9X6RF1G34447C7R"}');
INSERT INTO "receipts" VALUES(20,'op-01MBAFH2VDXB7FT1MXG49XMZRQ',1.79886938814151549339e+09,'finish','mb-01MBAFH1NNASYC7C03HSXQ1JVH','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 2 is submitted. There is nothing more to do.","task_id":"tk-01MBAFH0R059YNZMQNWXAM4XJZ","number":2,"state":"submitted","run_id":"rn-01MBAFH0QVCNA1JYY31R9HK7V6","assignment_id":"as-01MBAFH1NNASYC7C03HSXQ1JVJ","member":"worker-2","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-2","result":"dcdde193b701594edffc1c3385c363383cafa309","operation_id":"op-01MBAFH2VDXB7FT1MXG49XMZRQ"}');
INSERT INTO "receipts" VALUES(21,'op-01MBAFH2Y97XBYG1Q6CH0C1GFF',1.79886938823364949226e+09,'member create','operator','rostra member create ada --coding-agent standin --execute','9199513aa997b7b98af12fabd5f080ddf116cdb683b09a33780f69a2f8f739f6','done',0,'{"schema":"rostra.member-create.v1","status":"ok","reason_code":"member_created","next_action":"observe_target","message":"Started ada in pane %2. It is idle.","name":"ada","backend":"standin","cwd":"/srv/shop","argv":["python3","-IS","/srv/agent.py"],"permissions":"workspace-write","enforced_by":"nothing: Rostra cannot limit this agent","account":null,"worktree":null,"branch":null,"base":null,"member_id":"mb-01MBAFH2YAT4WZHMT09WY04V40","state":"idle","pane_id":"%2","session_id":null,"item_id":null,"session_mutated":true,"operation_id":"op-01MBAFH2Y97XBYG1Q6CH0C1GFF"}');
INSERT INTO "receipts" VALUES(22,'op-01MBAFH3E4DN5TGPD2JPJFRZQE',1.7988693887407209873e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','16d021a6ddadddb1da6e14c2c93f0d7d7781af85f49fbfa6e1be4dcc8103299e','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"handoff_delivered_to_idle_tab","next_action":"observe_target","message":"The prompt was submitted to ada.","target":"ada","member_id":"mb-01MBAFH2YAT4WZHMT09WY04V40","session_id":null,"item_id":"in-01MBAFH3E5RDB1PMAVSJBS80JE","route":"tmux_idle","delivery_state":"submitted_exact_tab","held_because":null,"session_mutated":true,"prompt_delivered":false,"operation_id":"op-01MBAFH3E4DN5TGPD2JPJFRZQE"}');
INSERT INTO "receipts" VALUES(23,'op-01MBAFH3MEPPR01YFJJH913F1Z',1.79886938894242095947e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','3f092c29330f083a7b10b9e330edf58f9afdff1ae6be76573866adf2374a6bea','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"busy_target_queued","next_action":"none","message":"Queued for ada, because a dialog waits for a person. It goes out by itself when the way is clear.","target":"ada","member_id":"mb-01MBAFH2YAT4WZHMT09WY04V40","session_id":null,"item_id":"in-01MBAFH3MNH0XCKJFY0W5XKTY5","route":"inbox_queue","delivery_state":"queued_not_sent","held_because":"dialog_open","session_mutated":false,"prompt_delivered":false,"operation_id":"op-01MBAFH3MEPPR01YFJJH913F1Z"}');
INSERT INTO "receipts" VALUES(24,'op-01MBAFH3MSFGJ6408WVXF75A9S',1.79886938895373725893e+09,'send','operator','rostra send ada ''<message>'' --execute','be856fdb454d044e8aef60f50f2d0bf670a942c8e98252b75f0a3738f37aeb6e','done',0,'{"schema":"rostra.send.v1","status":"ok","reason_code":"message_stored","next_action":"none","message":"Stored for ada.","target":"ada","member_id":"mb-01MBAFH2YAT4WZHMT09WY04V40","cursor":3,"operation_id":"op-01MBAFH3MSFGJ6408WVXF75A9S"}');
INSERT INTO "receipts" VALUES(25,'op-01MBAFH3N7N0KP8SC9TPCR05V4',1.79886938896773195266e+09,'inbox ack','operator','rostra inbox ack 1 --execute','e9abf7cb8abf0c77e1e24df54d4170dd2034aa709240e45e9fef6760e014e0b0','done',0,'{"schema":"rostra.inbox-ack.v1","status":"ok","reason_code":"mail_acknowledged","next_action":"none","message":"Acknowledged 1 message.","cursor":1,"acknowledged":1,"unread":0,"operation_id":"op-01MBAFH3N7N0KP8SC9TPCR05V4"}');
INSERT INTO "receipts" VALUES(26,'op-01MBAFH3NATSFYX6BR7CJ903A6',1.79886938897056341169e+09,'task close','operator','rostra task close 5 --summary ''Too early.'' --execute','d3b466eb485bec425d7aa25252c0f73425aff199084d005b03f2e6fabf88b4dd','refused',5,'{"schema":"rostra.task-close.v1","status":"blocked","reason_code":"wrong_task_state","next_action":"inspect_task","message":"Task 5 is open, not submitted. Only a submitted task can be closed; see also `rostra task cancel`.","task_id":"tk-01MBAFH0RB9DYKJS42CJ78NKHW","state":"open","operation_id":"op-01MBAFH3NATSFYX6BR7CJ903A6"}');
INSERT INTO "receipts" VALUES(27,'op-01MBAFH3NSFPWFJQ8MKVWN4PF2',1.79886938898555445668e+09,'run drive','operator','rostra run drive --coding-agent standin --execute','a138c1bf81392ae574b80504a3dd62d02472aa19d8af1407f5d86577b8833858','done',0,'{"schema":"rostra.run-drive.v1","status":"ok","reason_code":"drive_started","next_action":"observe_run","message":"The autopilot is on, with 3 unfinished tasks. Watch it in `rostra map`.","run_id":"rn-01MBAFH0QVCNA1JYY31R9HK7V6","state":"driving","since":1798869388.9874182,"summary":"1 of 4 tasks closed","coding_agent":"standin","counts":{"open":1,"in_progress":1,"submitted":1,"closed":1,"canceled":1},"parked":[],"obstacles":[],"starts_at":null,"preflight":[{"check":"agent","status":"ok","message":"standin will work on tasks."},{"check":"sandbox","status":"ok","message":"standin runs as you have set it up, unconfined."},{"check":"budget","status":"ok","message":"No budget is set in [drive]."},{"check":"limit","status":"ok","message":"At most 8 members will work at once."},{"check":"review","status":"ok","message":"Results land with no review."},{"check":"service","status":"warning","message":"After a crash or a reboot nothing goes on. See `rostra service install`."}],"operation_id":"op-01MBAFH3NSFPWFJQ8MKVWN4PF2"}');
INSERT INTO "receipts" VALUES(28,'op-01MBAFH3PPJ6QYZRWC41PFKF5P',1.79886938901421666141e+09,'workspace discard','operator','rostra workspace discard worker-1 --execute','776efa695672ebee5113a7e0e081c457e3c6234a0af442ede32b8113272b8373','done',0,'{"schema":"rostra.workspace-discard.v1","status":"ok","reason_code":"worktree_discarded","next_action":"none","message":"Removed the worktree worker-1. `rostra workspace restore worker-1 -x` brings it back, for up to 14 days.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-1","branch":"rostra/worker-1","stopped":[],"files":[],"session_mutated":false,"operation_id":"op-01MBAFH3PPJ6QYZRWC41PFKF5P"}');
INSERT INTO "receipts" VALUES(29,'op-01MBAFH3R1465DP3G4KBM9941T',1.79886938905728316307e+09,'stop','operator','rostra stop --execute','ced5936fd217c0d10b4452ae8f62f6498d937f6ae5f4cd11625f5429626e9e3c','done',0,'{"schema":"rostra.stop.v1","status":"ok","reason_code":"run_stopped","next_action":"none","message":"Stopped 3 members. Go on later with `rostra run recover rn-01MBAFH0QVCNA1JYY31R9HK7V6 --reason TEXT -x`.","run_id":"rn-01MBAFH0QVCNA1JYY31R9HK7V6","state":"stopped","stopped":["worker-2","worker-3","ada"],"session_mutated":true,"operation_id":"op-01MBAFH3R1465DP3G4KBM9941T"}');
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
, bytes INTEGER);
INSERT INTO "removed_worktrees" VALUES('wt-01MBAFH0S793QKBHKH597S4207','kept',1.79886938903118920327e+09,'op-01MBAFH3PPJ6QYZRWC41PFKF5P','ready','worker-1','64c92f93c2be7cf519a723c67652e3aab414e367','64c92f93c2be7cf519a723c67652e3aab414e367','[]',NULL,NULL);
CREATE TABLE run_projects (
    run_id TEXT NOT NULL,
    alias TEXT NOT NULL,
    root TEXT NOT NULL,
    target TEXT,
    leased INTEGER NOT NULL, based_on TEXT,
    PRIMARY KEY (run_id, root),
    UNIQUE (run_id, alias)
);
INSERT INTO "run_projects" VALUES('rn-01MBAFH0QVCNA1JYY31R9HK7V6','repo','/srv/shop','main',0,NULL);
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
INSERT INTO "runs" VALUES('rn-01MBAFH0QVCNA1JYY31R9HK7V6','/srv/shop','stopped',1.79886938597937655445e+09,1.79886938918742394447e+09,NULL,'{"archetype":null,"limits":{},"without_roles":[]}','58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28','0.3.0 c66dfd07 c51ba48a','{"archetype":null,"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}},"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3,"land":"local","merge":false,"review":false,"hold":[],"hold_checks":true,"switch_backend":false,"failures_in_a_row":5,"task_usd":null,"task_tokens":null,"task_minutes":null,"run_usd":null,"run_tokens":null,"run_minutes":null},"fingerprint":"58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28","covered":{"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3},"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}}}}',NULL,0);
CREATE TABLE setbacks (
    cause TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    evidence TEXT NOT NULL,
    operation_id TEXT NOT NULL,
    counted INTEGER NOT NULL
, target_commit TEXT);
INSERT INTO "setbacks" VALUES('idle:mb-01MBAFH27S81RXXY29R8Y19H82','tk-01MBAFH0R4X0JQ19TMEZ2TVTE6','idle',1.7988693891916444302e+09,'It was idle.','op-01MBAFH3W7JFEH107DPSTSWKY7',1,NULL);
CREATE TABLE snoozes (
    id TEXT PRIMARY KEY,
    until REAL NOT NULL
);
INSERT INTO "snoozes" VALUES('cleanable',1.79887298918894815444e+09);
CREATE TABLE spawns (
    run_id TEXT NOT NULL,
    member_id TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "spawns" VALUES('rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH0S9S80B05AV0PGEQS9V',1.79886938602955937386e+09);
INSERT INTO "spawns" VALUES('rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH1NNASYC7C03HSXQ1JVH',1.79886938693803477293e+09);
INSERT INTO "spawns" VALUES('rn-01MBAFH0QVCNA1JYY31R9HK7V6','mb-01MBAFH27S81RXXY29R8Y19H82',1.79886938751781105989e+09);
CREATE TABLE task_edges (
    task_id TEXT NOT NULL,
    after_id TEXT NOT NULL,
    PRIMARY KEY (task_id, after_id)
) WITHOUT ROWID;
INSERT INTO "task_edges" VALUES('tk-01MBAFH0RB9DYKJS42CJ78NKHW','tk-01MBAFH0R059YNZMQNWXAM4XJZ');
INSERT INTO "task_edges" VALUES('tk-01MBAFH0RB9DYKJS42CJ78NKHW','tk-01MBAFH0R4X0JQ19TMEZ2TVTE6');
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
, backend TEXT, model TEXT, priority INTEGER NOT NULL DEFAULT 0, preset TEXT);
INSERT INTO "tasks" VALUES('tk-01MBAFH0QW6H23MZ9QJYGBGMR3','rn-01MBAFH0QVCNA1JYY31R9HK7V6',1,NULL,'Add the cart','Shop','/srv/shop','closed',0,0,'as-01MBAFH0S9S80B05AV0PGEQS9W','operator','op-01MBAFH0QTJ83PRDWVT8PVHK5M',1.79886938598040604592e+09,1.79886938680744314198e+09,1.7988693868073801994e+09,'The cart is in.',NULL,'Add the cart.
It''s ''quoted'', and has tests.',NULL,NULL,0,NULL);
INSERT INTO "tasks" VALUES('tk-01MBAFH0R059YNZMQNWXAM4XJZ','rn-01MBAFH0QVCNA1JYY31R9HK7V6',2,NULL,'Price in €','Shop','/srv/shop','submitted',0,0,'as-01MBAFH1NNASYC7C03HSXQ1JVJ','operator','op-01MBAFH0QZ7B3WP0HWA47GZ9YR',1.79886938598462986947e+09,1.79886938814811444282e+09,NULL,NULL,NULL,'Price in €.
It''s ''quoted'', and has tests.',NULL,NULL,0,NULL);
INSERT INTO "tasks" VALUES('tk-01MBAFH0R4X0JQ19TMEZ2TVTE6','rn-01MBAFH0QVCNA1JYY31R9HK7V6',3,NULL,'Round the total','Shop','/srv/shop','in_progress',0,0,'as-01MBAFH27S81RXXY29R8Y19H83','operator','op-01MBAFH0R3TCR412TGH12WNWMD',1.7988693859881753922e+09,1.79886938751718783381e+09,NULL,NULL,NULL,'Round the total.
It''s ''quoted'', and has tests.',NULL,NULL,0,NULL);
INSERT INTO "tasks" VALUES('tk-01MBAFH0R7TGMR1E8C2NETG3XF','rn-01MBAFH0QVCNA1JYY31R9HK7V6',4,NULL,'Drop the fax','Shop','/srv/shop','canceled',0,0,NULL,'operator','op-01MBAFH0R6JRTPYFHCAK16WASH',1.79886938599167823787e+09,1.79886938600026750562e+09,1.79886938600020813939e+09,'No one has one.',NULL,'Drop the fax.
It''s ''quoted'', and has tests.',NULL,NULL,0,NULL);
INSERT INTO "tasks" VALUES('tk-01MBAFH0RB9DYKJS42CJ78NKHW','rn-01MBAFH0QVCNA1JYY31R9HK7V6',5,NULL,'Ship it',NULL,'/srv/shop','open',2,0,NULL,'operator','op-01MBAFH0RAZ3HKRHGF4XTZF339',1.79886938599511313433e+09,1.79886938599511313433e+09,NULL,NULL,NULL,'',NULL,NULL,0,NULL);
CREATE TABLE trusted_workspaces (
    project TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    at REAL NOT NULL
, settings TEXT);
INSERT INTO "trusted_workspaces" VALUES('/srv/shop','2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117',1.79886938592460370067e+09,'{"validate":"echo checked"}');
CREATE TABLE unmoved_snapshots (project TEXT PRIMARY KEY);
INSERT INTO "unmoved_snapshots" VALUES('/srv/shop');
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
INSERT INTO "verdicts" VALUES('vd-01MBAFH1GB34G8R8DE0V2CE8VH','/srv/shop','15ba4fee91d65a77bafd6eb0d4150e429b8611fe3f915b87f001a2eddc4d4e47','validate','echo checked',1,NULL,0,'checked
',1.79886938672540807725e+09,3.8341522216796875e-02,'wt-01MBAFH0S793QKBHKH597S4207','3387dcd87dcf612df74e4c88c201c7f205a176e2','6599943e07a5cad6a733365edd7a231cd113c0a1',NULL);
INSERT INTO "verdicts" VALUES('vd-1','/srv/shop',NULL,'validate','true',1,NULL,0,'',1.79886938920343852042e+09,1.0,NULL,NULL,'0000000000000000000000000000000000000000','rn-01MBAFH0QVCNA1JYY31R9HK7V6');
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
, has_changes INTEGER NOT NULL DEFAULT 1, stamp TEXT);
INSERT INTO "worktree_summaries" VALUES('wt-01MBAFH1NKAZZS8PAYTRYJSXM0',1,0,0,'03db528f2a033d379d9b01a846cf43f27693ce24','64c92f93c2be7cf519a723c67652e3aab414e367','["price.py"]','["worker-3"]',NULL,1,NULL);
INSERT INTO "worktree_summaries" VALUES('wt-01MBAFH27QM92FA4KFH3JSXANY',1,0,1,'0082b510d2083f656d97bb434af8129e028c45e0',NULL,'["price.py"]','["main"]',NULL,1,NULL);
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
    base_on_target INTEGER NOT NULL DEFAULT 1, landings TEXT NOT NULL DEFAULT '[]', made_branch INTEGER NOT NULL DEFAULT 1, landed_elsewhere TEXT, parent_commits TEXT NOT NULL DEFAULT '[]', parent_landed TEXT, checkpoint_trouble TEXT, setup_key TEXT, packed_copies BLOB NOT NULL DEFAULT x'');
INSERT INTO "worktrees" VALUES('wt-01MBAFH0S793QKBHKH597S4207','/srv/shop','worker-1','/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-1','work','rostra/worker-1','6599943e07a5cad6a733365edd7a231cd113c0a1','main',20000,1.79886938602373766893e+09,'mb-01MBAFH0S9S80B05AV0PGEQS9V','removed',1.79886938605224633216e+09,NULL,'[]',NULL,0.0,0.0,0,'rn-01MBAFH0QVCNA1JYY31R9HK7V6','tk-01MBAFH0QW6H23MZ9QJYGBGMR3',0,'64c92f93c2be7cf519a723c67652e3aab414e367','64c92f93c2be7cf519a723c67652e3aab414e367','64c92f93c2be7cf519a723c67652e3aab414e367',1,'["64c92f93c2be7cf519a723c67652e3aab414e367"]',1,NULL,'[]',NULL,NULL,NULL,X'');
INSERT INTO "worktrees" VALUES('wt-01MBAFH1NKAZZS8PAYTRYJSXM0','/srv/shop','worker-2','/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-2','work','rostra/worker-2','64c92f93c2be7cf519a723c67652e3aab414e367','main',20010,1.79886938693231916426e+09,'mb-01MBAFH1NNASYC7C03HSXQ1JVH','ready',1.79886938695925736432e+09,NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MBAFH0QVCNA1JYY31R9HK7V6','tk-01MBAFH0R059YNZMQNWXAM4XJZ',1,'dcdde193b701594edffc1c3385c363383cafa309',NULL,NULL,1,'[]',1,NULL,'[]',NULL,NULL,NULL,X'');
INSERT INTO "worktrees" VALUES('wt-01MBAFH27QM92FA4KFH3JSXANY','/srv/shop','worker-3','/srv/home/.local/state/rostra/store-files/worktrees/repo-8e87/worker-3','work','rostra/worker-3','64c92f93c2be7cf519a723c67652e3aab414e367','main',20020,1.79886938751205253603e+09,'mb-01MBAFH27S81RXXY29R8Y19H82','ready',1.79886938753894972797e+09,NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MBAFH0QVCNA1JYY31R9HK7V6','tk-01MBAFH0R4X0JQ19TMEZ2TVTE6',1,NULL,NULL,NULL,1,'[]',1,NULL,'[]',NULL,NULL,NULL,X'');
CREATE INDEX drives_by_state ON drives (state);
CREATE INDEX setbacks_by_task ON setbacks (task_id, at);
CREATE INDEX events_by_run ON events (run_id, seq);
CREATE INDEX events_by_task ON events (task_id, seq) WHERE task_id IS NOT NULL;
CREATE INDEX events_by_kind ON events (kind, at);
CREATE UNIQUE INDEX receipts_by_operation ON receipts (operation_id) WHERE stage != 'refused';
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
CREATE INDEX tasks_with_priority ON tasks (run_id) WHERE priority != 0;
CREATE INDEX members_by_state ON members (state, state_since);
CREATE INDEX members_by_name ON members (name);
CREATE INDEX members_by_folder ON members (cwd);
CREATE INDEX members_not_stopped ON members (state) WHERE asleep OR NOT stopped;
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
