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
INSERT INTO "account_moves" VALUES('mb-01MB9PZBDNSNAAPWS0XM9AES81','personal',1);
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
INSERT INTO "activities" VALUES('mb-01MB9PZBDNSNAAPWS0XM9AES81','tool_call','Bash: pytest -q');
CREATE TABLE allowances (
    project TEXT NOT NULL,
    path TEXT NOT NULL,
    kind TEXT NOT NULL,
    digest TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (project, path, kind, digest)
);
INSERT INTO "allowances" VALUES('/srv/shop','.env.test','env_file','',1.79884364335065412526e+09);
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
INSERT INTO "assignments" VALUES('as-01MB9PZ9P4Y829Y08Y7KPS4D6M','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','tk-01MB9PZ9HK2W9EVTQ656PTP9FV','mb-01MB9PZ9P4Y829Y08Y7KPS4D6K','worker-1','worker','work',NULL,NULL,'op-01MB9PZ9N43SGGMFEJ6V8M7ECY','/srv/shop','closed','All done.',NULL,0,0,1,1.79884363949244785313e+09,1.7988436407017953396e+09,'wt-01MB9PZ9P11ZK19Q8RB06EVMHD',0.0);
INSERT INTO "assignments" VALUES('as-01MB9PZB2WARB5EB2Z2DJE51GQ','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB','mb-01MB9PZB2WARB5EB2Z2DJE51GP','worker-2','worker','work',NULL,NULL,'op-01MB9PZB1HSEMTQHE3TQ9XM7PP','/srv/shop','submitted','All done.',NULL,0,0,0,1.79884364092452597619e+09,1.79884364207906889913e+09,'wt-01MB9PZB2N069Q3QQZNWQ8JXKN',0.0);
INSERT INTO "assignments" VALUES('as-01MB9PZBDNSNAAPWS0XM9AES82','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','tk-01MB9PZ9K8AEZD0VHQQNXXG5YH','mb-01MB9PZBDNSNAAPWS0XM9AES81','worker-3','worker','work',NULL,NULL,'op-01MB9PZBD04WRQQFRDVEFHZ0ER','/srv/shop','working',NULL,NULL,0,0,0,1.79884364126973032944e+09,1.7988436418443760872e+09,'wt-01MB9PZBDKYFMZ465E7237EJ3Y',0.0);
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
INSERT INTO "checkpoints" VALUES('wt-01MB9PZ9P11ZK19Q8RB06EVMHD',0,'start',1.79884363954949784273e+09,'05a5877aad714eb08c49922ed602d03a72f82a66','95a2dd88c2cf88d02892bc474240fda5f71a16e9',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MB9PZB2N069Q3QQZNWQ8JXKN',0,'start',1.79884364099927306175e+09,'b62d62ea433cd83b2410e5be1dbc01024bc02354','3387dcd87dcf612df74e4c88c201c7f205a176e2',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MB9PZBDKYFMZ465E7237EJ3Y',0,'start',1.79884364133751225474e+09,'b62d62ea433cd83b2410e5be1dbc01024bc02354','3387dcd87dcf612df74e4c88c201c7f205a176e2',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MB9PZB2N069Q3QQZNWQ8JXKN',1,'edits',1.79884364272571349143e+09,'6b83752a2104ff7ed77cd25f6ba56953c646533c','03db528f2a033d379d9b01a846cf43f27693ce24','b62d62ea433cd83b2410e5be1dbc01024bc02354',NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MB9PZBDKYFMZ465E7237EJ3Y',1,'edits',1.79884364282699656494e+09,'bfc1ff271b0310713f4b2aeec19028ad3694ec52','0082b510d2083f656d97bb434af8129e028c45e0','b62d62ea433cd83b2410e5be1dbc01024bc02354',NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MB9PZBDKYFMZ465E7237EJ3Y',2,'turn',1.79884364335942888253e+09,'add46db2e0cdcdfe422cb8422b2e613669883c24','0082b510d2083f656d97bb434af8129e028c45e0','bfc1ff271b0310713f4b2aeec19028ad3694ec52','Round the total.',NULL,NULL,1,'[]');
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
INSERT INTO "conflicts" VALUES('wt-01MB9PZB2N069Q3QQZNWQ8JXKN+wt-01MB9PZBDKYFMZ465E7237EJ3Y','/srv/shop','worker-2','worker-3','["wt-01MB9PZB2N069Q3QQZNWQ8JXKN","wt-01MB9PZBDKYFMZ465E7237EJ3Y"]','["mb-01MB9PZB2WARB5EB2Z2DJE51GP","mb-01MB9PZBDNSNAAPWS0XM9AES81"]','["tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB","tk-01MB9PZ9K8AEZD0VHQQNXXG5YH"]',0,'["price.py"]',1.79884364230596280093e+09);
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
INSERT INTO "drives" VALUES('rn-01MB9PZ9HJB2PJ5414T1AV3GC8','/srv/shop','/srv/tmp/tmux-0/default','off',1.79884364304948782915e+09,1.79884364304948782915e+09,'standin','worker',1,'[{"reason_code":"run_stopped","message":"The run has stopped.","cause":"","task_id":null,"member_id":null,"verb":"run recover","arguments":{},"since":1798843643.3443253,"clears_at":null,"key":""}]');
CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    run_id TEXT,
    member_id TEXT,
    task_id TEXT,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1.79884363918708920478e+09,'config.trusted',NULL,NULL,NULL,'{"digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117"}');
INSERT INTO "events" VALUES(2,1.79884363923301148413e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"personal"}');
INSERT INTO "events" VALUES(3,1.79884363925381350517e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"personal","was":"default"}');
INSERT INTO "events" VALUES(4,1.79884363927493119237e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"work"}');
INSERT INTO "events" VALUES(5,1.79884363931047558783e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"work","was":"personal"}');
INSERT INTO "events" VALUES(6,1.79884363934806585315e+09,'run.started','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',NULL,NULL,'{"project":"/srv/shop","target":"main"}');
INSERT INTO "events" VALUES(7,1.79884363934967207903e+09,'task.created','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',NULL,'tk-01MB9PZ9HK2W9EVTQ656PTP9FV','{"number":1,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(8,1.79884363937738442416e+09,'task.created','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',NULL,'tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB','{"number":2,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(9,1.79884363940095329281e+09,'task.created','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',NULL,'tk-01MB9PZ9K8AEZD0VHQQNXXG5YH','{"number":3,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(10,1.79884363942493486409e+09,'task.created','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',NULL,'tk-01MB9PZ9M0EYTYFP7DGGYS8YKF','{"number":4,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(11,1.79884363943550372117e+09,'task.created','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',NULL,'tk-01MB9PZ9MAEJFFXBBRDC8QWS9W','{"number":5,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(12,1.79884363944919037814e+09,'task.canceled','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',NULL,'tk-01MB9PZ9M0EYTYFP7DGGYS8YKF','{"number":4,"state":"canceled","caller":"operator","assignment_id":null}');
INSERT INTO "events" VALUES(13,1.7988436395051710606e+09,'assignment.created','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZ9P4Y829Y08Y7KPS4D6K','tk-01MB9PZ9HK2W9EVTQ656PTP9FV','{"assignment_id":"as-01MB9PZ9P4Y829Y08Y7KPS4D6M","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(14,1.79884363950549292562e+09,'task.claimed','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZ9P4Y829Y08Y7KPS4D6K','tk-01MB9PZ9HK2W9EVTQ656PTP9FV','{"number":1,"state":"in_progress","caller":"operator","assignment_id":"as-01MB9PZ9P4Y829Y08Y7KPS4D6M"}');
INSERT INTO "events" VALUES(15,1.79884363950650787351e+09,'member.created','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZ9P4Y829Y08Y7KPS4D6K','tk-01MB9PZ9HK2W9EVTQ656PTP9FV','{"name":"worker-1","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(16,1.7988436395382020474e+09,'worktree.created',NULL,'mb-01MB9PZ9P4Y829Y08Y7KPS4D6K',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-1","branch":"rostra/worker-1"}');
INSERT INTO "events" VALUES(17,1.79884363958978676792e+09,'prompt.waiting','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZ9P4Y829Y08Y7KPS4D6K',NULL,'{"item_id":"in-01MB9PZ9S5086HP0Y2W1X3QYR9","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(18,1.79884364006474232675e+09,'member.state','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZ9P4Y829Y08Y7KPS4D6K','tk-01MB9PZ9HK2W9EVTQ656PTP9FV','{"name":"worker-1","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(19,1.7988436400660090446e+09,'assignment.started','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZ9P4Y829Y08Y7KPS4D6K','tk-01MB9PZ9HK2W9EVTQ656PTP9FV','{"assignment_id":"as-01MB9PZ9P4Y829Y08Y7KPS4D6M","state":"working"}');
INSERT INTO "events" VALUES(20,1.79884364033087420465e+09,'assignment.submitted','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZ9P4Y829Y08Y7KPS4D6K','tk-01MB9PZ9HK2W9EVTQ656PTP9FV','{"assignment_id":"as-01MB9PZ9P4Y829Y08Y7KPS4D6M","state":"submitted","result":"1b1f0b6e19096af6ed389566e22378c2b8bc97f1"}');
INSERT INTO "events" VALUES(21,1.79884364033121633532e+09,'task.submitted','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZ9P4Y829Y08Y7KPS4D6K','tk-01MB9PZ9HK2W9EVTQ656PTP9FV','{"number":1,"state":"submitted","caller":"mb-01MB9PZ9P4Y829Y08Y7KPS4D6K","assignment_id":"as-01MB9PZ9P4Y829Y08Y7KPS4D6M"}');
INSERT INTO "events" VALUES(22,1.79884364033162093155e+09,'mail.sent','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',NULL,NULL,'{"sender":"worker-1","recipient":"operator"}');
INSERT INTO "events" VALUES(23,1.7988436405846536159e+09,'assignment.integrated','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZ9P4Y829Y08Y7KPS4D6K','tk-01MB9PZ9HK2W9EVTQ656PTP9FV','{"integrated_commit":"1b1f0b6e19096af6ed389566e22378c2b8bc97f1","assignment_id":"as-01MB9PZ9P4Y829Y08Y7KPS4D6M","state":"submitted"}');
INSERT INTO "events" VALUES(24,1.79884364070200061802e+09,'assignment.closed','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZ9P4Y829Y08Y7KPS4D6K','tk-01MB9PZ9HK2W9EVTQ656PTP9FV','{"assignment_id":"as-01MB9PZ9P4Y829Y08Y7KPS4D6M","state":"closed"}');
INSERT INTO "events" VALUES(25,1.79884364070252537729e+09,'task.closed','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',NULL,'tk-01MB9PZ9HK2W9EVTQ656PTP9FV','{"number":1,"state":"closed","caller":"operator","assignment_id":"as-01MB9PZ9P4Y829Y08Y7KPS4D6M"}');
INSERT INTO "events" VALUES(26,1.79884364083893585201e+09,'member.state','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZ9P4Y829Y08Y7KPS4D6K','tk-01MB9PZ9HK2W9EVTQ656PTP9FV','{"name":"worker-1","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(27,1.79884364093818736071e+09,'assignment.created','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZB2WARB5EB2Z2DJE51GP','tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB','{"assignment_id":"as-01MB9PZB2WARB5EB2Z2DJE51GQ","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(28,1.79884364093850064279e+09,'task.claimed','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZB2WARB5EB2Z2DJE51GP','tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB','{"number":2,"state":"in_progress","caller":"operator","assignment_id":"as-01MB9PZB2WARB5EB2Z2DJE51GQ"}');
INSERT INTO "events" VALUES(29,1.79884364094119191175e+09,'member.created','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZB2WARB5EB2Z2DJE51GP','tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB','{"name":"worker-2","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(30,1.79884364098861861233e+09,'worktree.created',NULL,'mb-01MB9PZB2WARB5EB2Z2DJE51GP',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-2","branch":"rostra/worker-2"}');
INSERT INTO "events" VALUES(31,1.79884364105117082596e+09,'prompt.waiting','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZB2WARB5EB2Z2DJE51GP',NULL,'{"item_id":"in-01MB9PZB6TBH5M5VEQCA325W1H","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(32,1.79884364115823650355e+09,'member.state','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZB2WARB5EB2Z2DJE51GP','tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB','{"name":"worker-2","state":"unknown","was":"starting"}');
INSERT INTO "events" VALUES(33,1.79884364123624062537e+09,'member.state','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZB2WARB5EB2Z2DJE51GP','tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB','{"name":"worker-2","state":"idle","was":"unknown"}');
INSERT INTO "events" VALUES(34,1.7988436412402632236e+09,'assignment.started','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZB2WARB5EB2Z2DJE51GP','tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB','{"assignment_id":"as-01MB9PZB2WARB5EB2Z2DJE51GQ","state":"working"}');
INSERT INTO "events" VALUES(35,1.79884364127569413181e+09,'assignment.created','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZBDNSNAAPWS0XM9AES81','tk-01MB9PZ9K8AEZD0VHQQNXXG5YH','{"assignment_id":"as-01MB9PZBDNSNAAPWS0XM9AES82","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(36,1.79884364127599287027e+09,'task.claimed','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZBDNSNAAPWS0XM9AES81','tk-01MB9PZ9K8AEZD0VHQQNXXG5YH','{"number":3,"state":"in_progress","caller":"operator","assignment_id":"as-01MB9PZBDNSNAAPWS0XM9AES82"}');
INSERT INTO "events" VALUES(37,1.7988436412771279812e+09,'member.created','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZBDNSNAAPWS0XM9AES81','tk-01MB9PZ9K8AEZD0VHQQNXXG5YH','{"name":"worker-3","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(38,1.79884364132637238498e+09,'worktree.created',NULL,'mb-01MB9PZBDNSNAAPWS0XM9AES81',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-3","branch":"rostra/worker-3"}');
INSERT INTO "events" VALUES(39,1.79884364136766028408e+09,'prompt.waiting','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZBDNSNAAPWS0XM9AES81',NULL,'{"item_id":"in-01MB9PZBGQZZ51ZQJFQRJBYC51","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(40,1.79884364184042692185e+09,'member.state','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZBDNSNAAPWS0XM9AES81','tk-01MB9PZ9K8AEZD0VHQQNXXG5YH','{"name":"worker-3","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(41,1.79884364184464645383e+09,'assignment.started','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZBDNSNAAPWS0XM9AES81','tk-01MB9PZ9K8AEZD0VHQQNXXG5YH','{"assignment_id":"as-01MB9PZBDNSNAAPWS0XM9AES82","state":"working"}');
INSERT INTO "events" VALUES(42,1.79884364207935333254e+09,'assignment.submitted','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZB2WARB5EB2Z2DJE51GP','tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB','{"assignment_id":"as-01MB9PZB2WARB5EB2Z2DJE51GQ","state":"submitted","result":"633036b3f9a4e09b4e6d2f31a465b0be499b4c10"}');
INSERT INTO "events" VALUES(43,1.79884364207969975474e+09,'task.submitted','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZB2WARB5EB2Z2DJE51GP','tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB','{"number":2,"state":"submitted","caller":"mb-01MB9PZB2WARB5EB2Z2DJE51GP","assignment_id":"as-01MB9PZB2WARB5EB2Z2DJE51GQ"}');
INSERT INTO "events" VALUES(44,1.79884364208007979397e+09,'mail.sent','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',NULL,NULL,'{"sender":"worker-2","recipient":"operator"}');
INSERT INTO "events" VALUES(45,1.79884364236076951023e+09,'workspace.conflict','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',NULL,'tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB','{"one":"worker-2","other":"worker-3","paths":["price.py"]}');
INSERT INTO "events" VALUES(46,1.79884364242419362072e+09,'member.created',NULL,'mb-01MB9PZCHC88K8Z62X9V5R8WA6',NULL,'{"name":"ada","backend":"standin","role":null}');
INSERT INTO "events" VALUES(47,1.7988436425535874367e+09,'member.state',NULL,'mb-01MB9PZCHC88K8Z62X9V5R8WA6',NULL,'{"name":"ada","state":"unknown","was":"starting"}');
INSERT INTO "events" VALUES(48,1.79884364261268019677e+09,'member.state',NULL,'mb-01MB9PZCHC88K8Z62X9V5R8WA6',NULL,'{"name":"ada","state":"idle","was":"unknown"}');
INSERT INTO "events" VALUES(49,1.79884364262193822861e+09,'prompt.waiting',NULL,'mb-01MB9PZCHC88K8Z62X9V5R8WA6',NULL,'{"item_id":"in-01MB9PZCQXAHN077D8JPZ0QAZ3","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(50,1.79884364263010787963e+09,'prompt.typing',NULL,'mb-01MB9PZCHC88K8Z62X9V5R8WA6',NULL,'{"item_id":"in-01MB9PZCQXAHN077D8JPZ0QAZ3","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(51,1.79884364268969678879e+09,'prompt.sent',NULL,'mb-01MB9PZCHC88K8Z62X9V5R8WA6',NULL,'{"item_id":"in-01MB9PZCQXAHN077D8JPZ0QAZ3","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(52,1798843642.71899,'member.state',NULL,'mb-01MB9PZCHC88K8Z62X9V5R8WA6',NULL,'{"name":"ada","state":"waiting","was":"idle"}');
INSERT INTO "events" VALUES(53,1.79884364276438093186e+09,'prompt.typing','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZB2WARB5EB2Z2DJE51GP',NULL,'{"item_id":"in-01MB9PZB6TBH5M5VEQCA325W1H","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(54,1.79884364282300305368e+09,'prompt.sent','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZB2WARB5EB2Z2DJE51GP',NULL,'{"item_id":"in-01MB9PZB6TBH5M5VEQCA325W1H","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(55,1.79884364287309741971e+09,'prompt.typing','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZBDNSNAAPWS0XM9AES81',NULL,'{"item_id":"in-01MB9PZBGQZZ51ZQJFQRJBYC51","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(56,1.79884364292857241627e+09,'prompt.sent','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZBDNSNAAPWS0XM9AES81',NULL,'{"item_id":"in-01MB9PZBGQZZ51ZQJFQRJBYC51","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(57,1.79884364296618795391e+09,'prompt.waiting',NULL,'mb-01MB9PZCHC88K8Z62X9V5R8WA6',NULL,'{"item_id":"in-01MB9PZD2N6GQ376CMSR1R0EHF","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(58,1.79884364299694514272e+09,'mail.sent','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZCHC88K8Z62X9V5R8WA6',NULL,'{"sender":"operator","recipient":"ada"}');
INSERT INTO "events" VALUES(59,1.79884364299760937688e+09,'prompt.waiting',NULL,'mb-01MB9PZCHC88K8Z62X9V5R8WA6',NULL,'{"item_id":"in-01MB9PZD3N1P410V7DDE02C53P","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(60,1.79884364308563661572e+09,'drive.driving','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',NULL,NULL,'{}');
INSERT INTO "events" VALUES(61,1.79884364317037558555e+09,'worktree.removed',NULL,'mb-01MB9PZ9P4Y829Y08Y7KPS4D6K',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-1","branch":"rostra/worker-1","tip":"1b1f0b6e19096af6ed389566e22378c2b8bc97f1"}');
INSERT INTO "events" VALUES(62,1.79884364319420957567e+09,'run.stopping','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',NULL,NULL,'{}');
INSERT INTO "events" VALUES(63,1.79884364333039402958e+09,'member.state','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZB2WARB5EB2Z2DJE51GP','tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB','{"name":"worker-2","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(64,1.79884364333578968052e+09,'member.state','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZBDNSNAAPWS0XM9AES81','tk-01MB9PZ9K8AEZD0VHQQNXXG5YH','{"name":"worker-3","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(65,1.79884364334023022654e+09,'member.state',NULL,'mb-01MB9PZCHC88K8Z62X9V5R8WA6',NULL,'{"name":"ada","state":"exited","was":"waiting"}');
INSERT INTO "events" VALUES(66,1.79884364334153699872e+09,'run.stopped','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',NULL,NULL,'{}');
INSERT INTO "events" VALUES(67,1.79884364334921765323e+09,'drive.attempt','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',NULL,'tk-01MB9PZ9K8AEZD0VHQQNXXG5YH','{"cause":"idle","attempt":1}');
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
INSERT INTO "forge_repositories" VALUES('/srv/shop','rp-01MB9PZDESFGWS7Z1WA90SM10F','{"kind":"gitea","host":"https://git.example.invalid","owner":"owner","name":"shop"}','me',3,1.79884364335398983956e+09,0.0,0,0.0,NULL,'R1','[]');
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
INSERT INTO "hosts" VALUES('box','me@box.invalid','rostra',NULL,NULL,1.79884364334432530398e+09,NULL,'[{"id":"mb-01MB9PZCHC88K8Z62X9V5R8WA6","name":"ada","backend":"standin","origin":"spawned","state":"waiting","state_since":1798843642.7189116,"reason":"a dialog is open","freshness":"CACHED","pane_id":"%2","session_id":null,"project":"/srv/shop","cwd":"/srv/shop","branch":"main","account":null,"role":null,"task_id":null,"permissions":"workspace-write","host":null,"cpu_pct":2.0,"memory_bytes":11730944,"tokens":null,"context_pct":null,"limited_until":null,"dialog_id":"dg-cfdddacd5a","exit_code":null,"unseen":false,"queued":2,"held_because":"dialog_open"}]');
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
INSERT INTO "inspections" VALUES('as-01MB9PZBDNSNAAPWS0XM9AES82 0000000000000000000000000000000000000000','tk-01MB9PZ9K8AEZD0VHQQNXXG5YH','["tests/a.py"]','["tests"]','["tests/a.py"]','0000000000000000000000000000000000000000000000000000000000000000','[{"reason_code":"deleted_tests","paths":["tests/a.py"],"message":"It deletes tests in tests/a.py."}]',0,0);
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
INSERT INTO "integrations" VALUES('ig-01MB9PZAHEFWYDHH8MA85NPCHM','/srv/shop','as-01MB9PZ9P4Y829Y08Y7KPS4D6M','tk-01MB9PZ9HK2W9EVTQ656PTP9FV','op-01MB9PZAGTPEXYQQKFTXJ3HHGY','1b1f0b6e19096af6ed389566e22378c2b8bc97f1','main','rebase',1.79884364036603212359e+09,'done','a9be15ca509e25e27c6c019ca3ffb146fbfe4ac7','1b1f0b6e19096af6ed389566e22378c2b8bc97f1','/srv/shop','integrated',NULL,'["cart.py"]',1.79884364058431863789e+09,'wt-01MB9PZ9P11ZK19Q8RB06EVMHD','vd-01MB9PZANN4CZK8D44HEJVF8K9');
CREATE TABLE issue_links (
    subject_id TEXT PRIMARY KEY,
    repository TEXT NOT NULL,
    number INTEGER NOT NULL
);
INSERT INTO "issue_links" VALUES('tk-01MB9PZ9K8AEZD0VHQQNXXG5YH','https://git.example.invalid/owner/shop',7);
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
INSERT INTO "items" VALUES('in-01MB9PZ9S5086HP0Y2W1X3QYR9','mb-01MB9PZ9P4Y829Y08Y7KPS4D6K','prompt','You are worker-1, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-1. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 1 (tk-01MB9PZ9HK2W9EVTQ656PTP9FV): Add the cart

Add the cart.
It''s ''quoted'', and has tests.',1.79884363958948636057e+09,NULL,NULL,'op-01MB9PZ9N43SGGMFEJ6V8M7ECY','operator','waiting','queued_not_sent','not_running',NULL,NULL,'0','{"home":"/srv/accounts/work","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-3","session_id":"5e55","folder":null}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB9PZB6TBH5M5VEQCA325W1H','mb-01MB9PZB2WARB5EB2Z2DJE51GP','prompt','You are worker-2, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-2. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 2 (tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB): Price in €

Price in €.
It''s ''quoted'', and has tests.',1.79884364105087542532e+09,NULL,NULL,'op-01MB9PZB1HSEMTQHE3TQ9XM7PP','operator','sent','submitted_exact_tab',NULL,NULL,1798843642.78536,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-2","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MB9PZB2WARB5EB2Z2DJE51GP"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB9PZBGQZZ51ZQJFQRJBYC51','mb-01MB9PZBDNSNAAPWS0XM9AES81','prompt','You are worker-3, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-3. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 3 (tk-01MB9PZ9K8AEZD0VHQQNXXG5YH): Round the total

Round the total.
It''s ''quoted'', and has tests.',1.79884364136739087099e+09,NULL,NULL,'op-01MB9PZBD04WRQQFRDVEFHZ0ER','operator','sent','submitted_exact_tab',NULL,NULL,1.7988436428894174099e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-3","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MB9PZBDNSNAAPWS0XM9AES81"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB9PZCQXAHN077D8JPZ0QAZ3','mb-01MB9PZCHC88K8Z62X9V5R8WA6','prompt','LAB:ask=make',1.79884364262163829809e+09,1.79893004262163829802e+09,NULL,'op-01MB9PZCQVRGKM1J3HBETMCXY4','operator','sent','submitted_exact_tab',NULL,NULL,1.79884364264294505119e+09,NULL,'{"home":"/srv/home","cwd":"/srv/shop","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MB9PZCHC88K8Z62X9V5R8WA6"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB9PZD2N6GQ376CMSR1R0EHF','mb-01MB9PZCHC88K8Z62X9V5R8WA6','prompt','Then tidy up.',1.79884364296582269669e+09,1.79893004296582269662e+09,NULL,'op-01MB9PZD20CR1HN3DCKSM69SWJ','operator','waiting','queued_not_sent','dialog_open',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB9PZD3N1P410V7DDE02C53P','mb-01MB9PZCHC88K8Z62X9V5R8WA6','notice','Rostra: you have new mail. Read it with the rostra `inbox` tool (or `rostra inbox`), then `inbox_ack` it.',1798843642.99739,NULL,'rostra:mail','op-01MB9PZD338GQZ43QB5PS8X26N','operator','waiting','queued_not_sent',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE launch_choices (
    project TEXT NOT NULL,
    at REAL NOT NULL,
    coding_agent TEXT NOT NULL,
    model TEXT,
    permissions TEXT NOT NULL,
    worktree INTEGER NOT NULL,
    account TEXT
);
INSERT INTO "launch_choices" VALUES('/srv/shop',1.79884364261348176001e+09,'standin',NULL,'workspace-write',0,NULL);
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
INSERT INTO "mail" VALUES(1,1.79884364033153486251e+09,'rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZ9P4Y829Y08Y7KPS4D6K','worker-1','operator','worker-1 finished task 1 (tk-01MB9PZ9HK2W9EVTQ656PTP9FV, assignment as-01MB9PZ9P4Y829Y08Y7KPS4D6M): Add the cart
Next: `workspace integrate` the assignment as-01MB9PZ9P4Y829Y08Y7KPS4D6M and `task close` the task, or `task reopen` it.

All done.','op-01MB9PZAFCWQMCFRBC3ANF3DJQ','acknowledged','tk-01MB9PZ9HK2W9EVTQ656PTP9FV');
INSERT INTO "mail" VALUES(2,1.79884364207999062536e+09,'rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZB2WARB5EB2Z2DJE51GP','worker-2','operator','worker-2 finished task 2 (tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB, assignment as-01MB9PZB2WARB5EB2Z2DJE51GQ): Price in €
Next: `workspace integrate` the assignment as-01MB9PZB2WARB5EB2Z2DJE51GQ and `task close` the task, or `task reopen` it.

All done.','op-01MB9PZC6DJE463ZW3DT7X76B4','read','tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB');
INSERT INTO "mail" VALUES(3,1.79884364299680709836e+09,'rn-01MB9PZ9HJB2PJ5414T1AV3GC8','operator','operator','mb-01MB9PZCHC88K8Z62X9V5R8WA6','The schema has landed.','op-01MB9PZD338GQZ43QB5PS8X26N','announced',NULL);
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
INSERT INTO "member_sessions" VALUES('mb-01MB9PZBDNSNAAPWS0XM9AES81','worker-3','standin','5e55','/srv/accounts/work','/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-3','/srv/shop','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','tk-01MB9PZ9K8AEZD0VHQQNXXG5YH',1.79884364126969742772e+09);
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
, reason_code TEXT, start_limits TEXT NOT NULL DEFAULT '[]', endpoint TEXT, named_after_prompt INTEGER NOT NULL DEFAULT 0, started_at REAL, standby TEXT);
INSERT INTO "members" VALUES('mb-01MB9PZ9P4Y829Y08Y7KPS4D6K','worker-1','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-1','/srv/home',0.0,1.79884363949241256712e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20000","ROSTRA_ASSIGNMENT":"as-01MB9PZ9P4Y829Y08Y7KPS4D6M","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB9PZ9P4Y829Y08Y7KPS4D6K/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB9PZ9P4Y829Y08Y7KPS4D6K/no-push.gitconfig''"}','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','worker','tk-01MB9PZ9HK2W9EVTQ656PTP9FV',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','67-1798843639','%0',68,75,914074,1,-15,1.79884364083265829085e+09,'exited',1.79884364083882784847e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,NULL,NULL,1.79884364083882784847e+09,NULL,NULL,'[]','{}',0,1.79884363962814283373e+09,NULL);
INSERT INTO "members" VALUES('mb-01MB9PZB2WARB5EB2Z2DJE51GP','worker-2','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-2','/srv/home',0.0,1.79884364092449378969e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20010","ROSTRA_ASSIGNMENT":"as-01MB9PZB2WARB5EB2Z2DJE51GQ","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB9PZB2WARB5EB2Z2DJE51GP/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB9PZB2WARB5EB2Z2DJE51GP/no-push.gitconfig''"}','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','worker','tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','293-1798843641','%0',294,301,914222,1,-15,1.79884364332559275627e+09,'exited',1.79884364333026480677e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'rostra/worker-2',NULL,1.79884364333026480677e+09,NULL,NULL,'[]','{}',0,1.79884364110814428325e+09,NULL);
INSERT INTO "members" VALUES('mb-01MB9PZBDNSNAAPWS0XM9AES81','worker-3','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-3','/srv/home',0.0,1.79884364126969742772e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20020","ROSTRA_ASSIGNMENT":"as-01MB9PZBDNSNAAPWS0XM9AES82","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB9PZBDNSNAAPWS0XM9AES81/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB9PZBDNSNAAPWS0XM9AES81/no-push.gitconfig''"}','rn-01MB9PZ9HJB2PJ5414T1AV3GC8','worker','tk-01MB9PZ9K8AEZD0VHQQNXXG5YH',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','293-1798843641','%1',352,359,914250,1,-15,1.79884364333181476594e+09,'exited',1.79884364333573532101e+09,'stopped','unknown','not_running','{"question":"Allow make?","options":["Yes","No"],"selected":null}',NULL,NULL,0,0,0,'rostra/worker-3','{"tokens":1200,"context_pct":0.6,"quota":{"windows":[{"minutes":300,"used_pct":42.5,"resets_at":1798847243.3443253}],"at":1798843643.3443253},"refused":null,"cursor":null}',1.79884364333573532101e+09,'{"at":1798843643.3443253,"cpu_seconds":1.5,"cpu_pct":2.0,"memory_bytes":1048576}',NULL,'[]','{}',0,1.79884364138814425472e+09,NULL);
INSERT INTO "members" VALUES('mb-01MB9PZCHC88K8Z62X9V5R8WA6','ada','standin','spawned','/srv/shop','/srv/shop','/srv/home',0.0,1.79884364241289925571e+09,1,'workspace-write',NULL,'{}',NULL,NULL,NULL,NULL,'[]',NULL,0,1,'/srv/tmp/tmux-0/default','293-1798843641','%2',511,518,914360,1,-15,1.79884364333713126175e+09,'exited',1.79884364334011220927e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'main',NULL,1.79884364334011220927e+09,NULL,NULL,'[]','{}',0,1.79884364248814392094e+09,NULL);
CREATE TABLE notified (
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    since REAL NOT NULL,
    PRIMARY KEY (subject, kind, detail)
);
INSERT INTO "notified" VALUES('mb-01MB9PZCHC88K8Z62X9V5R8WA6','waiting','dg-cfdddacd5a',1.79884364271891164779e+09);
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
INSERT INTO "pull_requests" VALUES('pr-01MB9PZDETP0H8XSGPGMW15HPN','rp-01MB9PZDESFGWS7Z1WA90SM10F','wt-01MB9PZBDKYFMZ465E7237EJ3Y',8,'closed','1111111111111111111111111111111111111111','1111111111111111111111111111111111111111',NULL,'{"number":8,"url":"https://git.example.invalid/owner/shop/pulls/8","title":"Round the total","body":"Closes #7","state":"closed","draft":false,"head":"1111111111111111111111111111111111111111","head_branch":"rostra/worker-3","head_repository":"owner/shop","base_branch":"main","mergeable":true,"merge_state":"unknown","lacked_tip":null,"has_queue":false,"queued":false,"checks_hidden":false,"head_repository_id":null,"merge_commit":null,"checks":[{"name":"tests","state":"failed","description":"2 failed","url":"","job_id":null}],"reviews":[{"author":"reviewer","state":"changes_requested","can_push":null}],"comments":[{"id":"c1","author":"reviewer","body":"Round up.","path":"price.py","line":1,"standing":"writer"}],"stamp":{"pull":"","checks":""}}','[]',1.79884364335471749309e+09,1,0.0,1,'["c1"]','[]',NULL,NULL,NULL);
CREATE TABLE pushes (
    worktree_id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    remote TEXT NOT NULL,
    branch TEXT NOT NULL,
    pushed TEXT,
    pushing TEXT,
    theirs TEXT
, source TEXT);
INSERT INTO "pushes" VALUES('wt-01MB9PZBDKYFMZ465E7237EJ3Y','/srv/shop','origin','rostra/worker-3','1111111111111111111111111111111111111111',NULL,NULL,NULL);
CREATE TABLE questions (
    id TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    assignment_id TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    text TEXT NOT NULL,
    asked_at REAL NOT NULL,
    answer TEXT
);
INSERT INTO "questions" VALUES('qu-1','tk-01MB9PZ9K8AEZD0VHQQNXXG5YH','as-01MB9PZBDNSNAAPWS0XM9AES82',0,'Tabs or spaces?',1.79884364335100626949e+09,'Spaces.');
CREATE TABLE quota_samples (
    backend TEXT NOT NULL,
    home TEXT NOT NULL,
    at REAL NOT NULL,
    windows TEXT NOT NULL,
    limited INTEGER NOT NULL,
    limited_until REAL,
    PRIMARY KEY (backend, home, limited, at)
);
INSERT INTO "quota_samples" VALUES('claude','/srv/accounts/work',1.79884364334432530398e+09,'[{"minutes":300,"used_pct":42.5,"resets_at":1798847243.3443253}]',0,NULL);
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
INSERT INTO "race_entries" VALUES('wt-01MB9PZBDKYFMZ465E7237EJ3Y','/srv/shop','totals','Round the total.','standin','m1',2,0);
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
INSERT INTO "receipts" VALUES(1,'op-01MB9PZ9C83C0YGYWCM61VR3YV',1.79884363917703366279e+09,'config trust','operator','rostra config trust --execute','e446b4ef9afa94b9ecaf18ee32e321edae3740093b17f6760308514534e88df8','done',0,'{"schema":"rostra.config-trust.v1","status":"ok","reason_code":"workspace_trusted","next_action":"none","message":"Trusted [workspace] in /srv/shop/rostra.toml. `validate` runs what agents wrote. When you ask for it or for `setup`, they run as you, in no sandbox.","file":"/srv/shop/rostra.toml","digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117","trusted":true,"text":"[workspace]\nvalidate = \"echo checked\"","operation_id":"op-01MB9PZ9C83C0YGYWCM61VR3YV"}');
INSERT INTO "receipts" VALUES(2,'op-01MB9PZ9D65FHCD132HA74GD57',1.79884363920653748514e+09,'auth save','operator','rostra auth save personal --home ''<home>'' --execute','60dbee09ae3026b78ddbef24cd8eab67d782f149ea4e04b545f3f9ccadaa2fad','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved personal. Choose it with `rostra auth use personal --coding-agent claude -x`.","backend":"claude","label":"personal","logged_in":true,"operation_id":"op-01MB9PZ9D65FHCD132HA74GD57"}');
INSERT INTO "receipts" VALUES(3,'op-01MB9PZ9E71NTH3RKZ0SYCW8RD',1.79884363924000215528e+09,'auth use','operator','rostra auth use personal --execute','3f4ded989fa8042e13904a68a9d0f16d3517d957a0639b93619e0a3b86648839','done',0,'{"schema":"rostra.auth-use.v1","status":"warning","reason_code":"account_selected","next_action":"none","message":"New launches of claude use personal (capacity unknown). ANTHROPIC_AUTH_TOKEN is set, and claude prefers it to the login of any account. Unset it to use the account.","backend":"claude","selected":"personal","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"default","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"warnings":["account_overridden"],"operation_id":"op-01MB9PZ9E71NTH3RKZ0SYCW8RD"}');
INSERT INTO "receipts" VALUES(4,'op-01MB9PZ9F2KK4TKDXF70VANWP5',1.79884363926646590227e+09,'auth save','operator','rostra auth save work --home ''<home>'' --execute','1708e8279b47385ca7b7214f4504421962bec405ad378328332c6ae80d6f29f4','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved work. Choose it with `rostra auth use work --coding-agent claude -x`.","backend":"claude","label":"work","logged_in":true,"operation_id":"op-01MB9PZ9F2KK4TKDXF70VANWP5"}');
INSERT INTO "receipts" VALUES(5,'op-01MB9PZ9FSYGVY9480WVEH9NP9',1.79884363928982353216e+09,'auth use','operator','rostra auth use work --execute','7c2147bb37fc3f9f8224d681a43d2872e4a78d6f91bd886f43aea107ae41a4d7','done',0,'{"schema":"rostra.auth-use.v1","status":"warning","reason_code":"account_selected","next_action":"none","message":"New launches of claude use work (capacity unknown). ANTHROPIC_AUTH_TOKEN is set, and claude prefers it to the login of any account. Unset it to use the account.","backend":"claude","selected":"work","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"personal","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"warnings":["account_overridden"],"operation_id":"op-01MB9PZ9FSYGVY9480WVEH9NP9"}');
INSERT INTO "receipts" VALUES(6,'op-01MB9PZ9HC7KBQNFYHS7Y0BHZA',1.79884363934072852133e+09,'task create','operator','rostra task create ''Add the cart'' --description ''<description>'' --group Shop --execute','1e76c0272679b5c4d1f9e7dcb6e82fc4f7c890db1eb41eeccf9a9dbf9795e815','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 1 (tk-01MB9PZ9HK2W9EVTQ656PTP9FV).","task_id":"tk-01MB9PZ9HK2W9EVTQ656PTP9FV","number":1,"state":"open","run_id":"rn-01MB9PZ9HJB2PJ5414T1AV3GC8","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB9PZ9HC7KBQNFYHS7Y0BHZA"}');
INSERT INTO "receipts" VALUES(7,'op-01MB9PZ9J9CHX41HXF543YBJJ2',1.79884363937003612524e+09,'task create','operator','rostra task create ''Price in €'' --description ''<description>'' --group Shop --execute','9da9accb2c00d18b42af4a40437d6376a2479575a9d52bee883a69df9c8ca6d2','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 2 (tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB).","task_id":"tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB","number":2,"state":"open","run_id":"rn-01MB9PZ9HJB2PJ5414T1AV3GC8","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB9PZ9J9CHX41HXF543YBJJ2"}');
INSERT INTO "receipts" VALUES(8,'op-01MB9PZ9K250YCT5794PAJ814D',1.79884363939453315733e+09,'task create','operator','rostra task create ''Round the total'' --description ''<description>'' --group Shop --execute','13462443470ac30c2e00cf676f279e3b9de0dcc0691228ead025217b1fc40f19','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 3 (tk-01MB9PZ9K8AEZD0VHQQNXXG5YH).","task_id":"tk-01MB9PZ9K8AEZD0VHQQNXXG5YH","number":3,"state":"open","run_id":"rn-01MB9PZ9HJB2PJ5414T1AV3GC8","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB9PZ9K250YCT5794PAJ814D"}');
INSERT INTO "receipts" VALUES(9,'op-01MB9PZ9KPAAHGBAWHYS97SQ2B',1.79884363941466808318e+09,'task create','operator','rostra task create ''Drop the fax'' --description ''<description>'' --group Shop --execute','c7c87c3bf813faaf54cf7590756b77d9295d53e7448dad2f13fa2318c476d0b6','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 4 (tk-01MB9PZ9M0EYTYFP7DGGYS8YKF).","task_id":"tk-01MB9PZ9M0EYTYFP7DGGYS8YKF","number":4,"state":"open","run_id":"rn-01MB9PZ9HJB2PJ5414T1AV3GC8","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB9PZ9KPAAHGBAWHYS97SQ2B"}');
INSERT INTO "receipts" VALUES(10,'op-01MB9PZ9M85MP407NNAPB13N2X',1.79884363943302583695e+09,'task create','operator','rostra task create ''Ship it'' --after 2 --after 3 --execute','82f160b4b8d93ab759ff8dc9e5edcaa2af2d48c1065bf14d1ecedb4422a80b81','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 5 (tk-01MB9PZ9MAEJFFXBBRDC8QWS9W). It waits for 2 tasks.","task_id":"tk-01MB9PZ9MAEJFFXBBRDC8QWS9W","number":5,"state":"open","run_id":"rn-01MB9PZ9HJB2PJ5414T1AV3GC8","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB9PZ9M85MP407NNAPB13N2X"}');
INSERT INTO "receipts" VALUES(11,'op-01MB9PZ9MNGYNDJNRWY8J8KJBT',1.79884363944556140892e+09,'task cancel','operator','rostra task cancel 4 --reason ''No one has one.'' --execute','e5cd44897995587be2acd796e1492469c2b52eea3c6fb51dea27604bd134919c','done',0,'{"schema":"rostra.task-cancel.v1","status":"ok","reason_code":"task_canceled","next_action":"none","message":"Canceled task 4.","task_id":"tk-01MB9PZ9M0EYTYFP7DGGYS8YKF","number":4,"state":"canceled","run_id":"rn-01MB9PZ9HJB2PJ5414T1AV3GC8","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB9PZ9MNGYNDJNRWY8J8KJBT"}');
INSERT INTO "receipts" VALUES(12,'op-01MB9PZ9N43SGGMFEJ6V8M7ECY',1.79884363946073627476e+09,'spawn','operator','rostra spawn worker --task 1 --coding-agent standin --execute','cc422c823ebfcff7d6d61fecae29fcffda33abdd0841f1d9c6535d12c931a54c','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-1 on task 1 in pane %0. It is idle.","member":"worker-1","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MB9PZ9HK2W9EVTQ656PTP9FV","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-1","branch":"rostra/worker-1","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MB9PZ9HJB2PJ5414T1AV3GC8","assignment_id":"as-01MB9PZ9P4Y829Y08Y7KPS4D6M","member_id":"mb-01MB9PZ9P4Y829Y08Y7KPS4D6K","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MB9PZ9N43SGGMFEJ6V8M7ECY"}');
INSERT INTO "receipts" VALUES(13,'op-01MB9PZA8BA490HRQZ7BHHBBCW',1.79884364007561826709e+09,'workspace commit','mb-01MB9PZ9P4Y829Y08Y7KPS4D6K','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as 1b1f0b6e1909.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-1","files":["cart.py"],"commit":"1b1f0b6e19096af6ed389566e22378c2b8bc97f1","committed":true,"change_id":null,"operation_id":"op-01MB9PZA8BA490HRQZ7BHHBBCW"}');
INSERT INTO "receipts" VALUES(14,'op-01MB9PZAFCWQMCFRBC3ANF3DJQ',1.7988436403009192944e+09,'finish','mb-01MB9PZ9P4Y829Y08Y7KPS4D6K','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 1 is submitted. There is nothing more to do.","task_id":"tk-01MB9PZ9HK2W9EVTQ656PTP9FV","number":1,"state":"submitted","run_id":"rn-01MB9PZ9HJB2PJ5414T1AV3GC8","assignment_id":"as-01MB9PZ9P4Y829Y08Y7KPS4D6M","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-1","result":"1b1f0b6e19096af6ed389566e22378c2b8bc97f1","operation_id":"op-01MB9PZAFCWQMCFRBC3ANF3DJQ"}');
INSERT INTO "receipts" VALUES(15,'op-01MB9PZAGTPEXYQQKFTXJ3HHGY',1.79884364034633016582e+09,'workspace integrate','operator','rostra workspace integrate --assignment as-01MB9PZ9P4Y829Y08Y7KPS4D6M --execute','15b9af7dbf35f7fd220113a3550b3340122573ce9d33264bb6ddccad5d4dc033','done',0,'{"schema":"rostra.workspace-integrate.v1","status":"ok","reason_code":"integrated","next_action":"close_task","message":"Landed 1 file on main, now at 1b1f0b6e1909. `validate` passed.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-1","assignment_id":"as-01MB9PZ9P4Y829Y08Y7KPS4D6M","task_id":"tk-01MB9PZ9HK2W9EVTQ656PTP9FV","target_branch":"main","result":"1b1f0b6e19096af6ed389566e22378c2b8bc97f1","strategy":"rebase","change_id":"ch-0c54ca322e206f6a","integration_id":"ig-01MB9PZAHEFWYDHH8MA85NPCHM","before":"a9be15ca509e25e27c6c019ca3ffb146fbfe4ac7","commit":"1b1f0b6e19096af6ed389566e22378c2b8bc97f1","files":["cart.py"],"withheld":[],"validated":true,"target_mutated":true,"committed":[],"commit_message":null,"stopped":[],"removed":false,"ignored":[],"operation_id":"op-01MB9PZAGTPEXYQQKFTXJ3HHGY"}');
INSERT INTO "receipts" VALUES(16,'op-01MB9PZASVFH4NDEV0B3VKMR9F',1.7988436406353795528e+09,'task close','operator','rostra task close 1 --summary ''The cart is in.'' --execute','f78acd9ebe22565dd704e80a70d54496568eff19ca9f70f0494ef6bbc6490582','done',0,'{"schema":"rostra.task-close.v1","status":"ok","reason_code":"task_closed","next_action":"none","message":"Closed task 1.","task_id":"tk-01MB9PZ9HK2W9EVTQ656PTP9FV","number":1,"state":"closed","run_id":"rn-01MB9PZ9HJB2PJ5414T1AV3GC8","assignment_id":"as-01MB9PZ9P4Y829Y08Y7KPS4D6M","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-1","result":"1b1f0b6e19096af6ed389566e22378c2b8bc97f1","operation_id":"op-01MB9PZASVFH4NDEV0B3VKMR9F"}');
INSERT INTO "receipts" VALUES(17,'op-01MB9PZB1HSEMTQHE3TQ9XM7PP',1.79884364088237905503e+09,'spawn','operator','rostra spawn worker --task 2 --coding-agent standin --execute','47da87f405abeeff4969e361996ddfd1b9280260f414bda7f064ed25cebd3163','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-2 on task 2 in pane %0. It is idle.","member":"worker-2","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-2","branch":"rostra/worker-2","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MB9PZ9HJB2PJ5414T1AV3GC8","assignment_id":"as-01MB9PZB2WARB5EB2Z2DJE51GQ","member_id":"mb-01MB9PZB2WARB5EB2Z2DJE51GP","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MB9PZB1HSEMTQHE3TQ9XM7PP"}');
INSERT INTO "receipts" VALUES(18,'op-01MB9PZBD04WRQQFRDVEFHZ0ER',1.79884364124889445301e+09,'spawn','operator','rostra spawn worker --task 3 --coding-agent standin --execute','1248826760d5339e9689b86ec7e68ae220fe608412df40b2528d8db8a1c00c16','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-3 on task 3 in pane %1. It is idle.","member":"worker-3","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MB9PZ9K8AEZD0VHQQNXXG5YH","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-3","branch":"rostra/worker-3","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MB9PZ9HJB2PJ5414T1AV3GC8","assignment_id":"as-01MB9PZBDNSNAAPWS0XM9AES82","member_id":"mb-01MB9PZBDNSNAAPWS0XM9AES81","state":"idle","pane_id":"%1","session_mutated":true,"operation_id":"op-01MB9PZBD04WRQQFRDVEFHZ0ER"}');
INSERT INTO "receipts" VALUES(19,'op-01MB9PZC02DX7XMWKEK7FYWX3D',1.79884364185910153388e+09,'workspace commit','mb-01MB9PZB2WARB5EB2Z2DJE51GP','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as 633036b3f9a4.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-2","files":["price.py"],"commit":"633036b3f9a4e09b4e6d2f31a465b0be499b4c10","committed":true,"change_id":null,"operation_id":"op-01MB9PZC02DX7XMWKEK7FYWX3D"}');
INSERT INTO "receipts" VALUES(20,'op-01MB9PZC6DJE463ZW3DT7X76B4',1.79884364206165146826e+09,'finish','mb-01MB9PZB2WARB5EB2Z2DJE51GP','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 2 is submitted. There is nothing more to do.","task_id":"tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB","number":2,"state":"submitted","run_id":"rn-01MB9PZ9HJB2PJ5414T1AV3GC8","assignment_id":"as-01MB9PZB2WARB5EB2Z2DJE51GQ","member":"worker-2","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-2","result":"633036b3f9a4e09b4e6d2f31a465b0be499b4c10","operation_id":"op-01MB9PZC6DJE463ZW3DT7X76B4"}');
INSERT INTO "receipts" VALUES(21,'op-01MB9PZCH05MQ9J2S5J1RPTJKP',1.79884364240059852597e+09,'member create','operator','rostra member create ada --coding-agent standin --execute','9199513aa997b7b98af12fabd5f080ddf116cdb683b09a33780f69a2f8f739f6','done',0,'{"schema":"rostra.member-create.v1","status":"ok","reason_code":"member_created","next_action":"observe_target","message":"Started ada in pane %2. It is idle.","name":"ada","backend":"standin","cwd":"/srv/shop","argv":["python3","-IS","/srv/agent.py"],"permissions":"workspace-write","enforced_by":"nothing: Rostra cannot limit this agent","account":null,"worktree":null,"branch":null,"base":null,"member_id":"mb-01MB9PZCHC88K8Z62X9V5R8WA6","state":"idle","pane_id":"%2","session_id":null,"item_id":null,"session_mutated":true,"operation_id":"op-01MB9PZCH05MQ9J2S5J1RPTJKP"}');
INSERT INTO "receipts" VALUES(22,'op-01MB9PZCQVRGKM1J3HBETMCXY4',1.79884364261949634554e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','16d021a6ddadddb1da6e14c2c93f0d7d7781af85f49fbfa6e1be4dcc8103299e','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"handoff_delivered_to_idle_tab","next_action":"observe_target","message":"The prompt was submitted to ada.","target":"ada","member_id":"mb-01MB9PZCHC88K8Z62X9V5R8WA6","session_id":null,"item_id":"in-01MB9PZCQXAHN077D8JPZ0QAZ3","route":"tmux_idle","delivery_state":"submitted_exact_tab","held_because":null,"session_mutated":true,"prompt_delivered":false,"operation_id":"op-01MB9PZCQVRGKM1J3HBETMCXY4"}');
INSERT INTO "receipts" VALUES(23,'op-01MB9PZD20CR1HN3DCKSM69SWJ',1.79884364294555950162e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','3f092c29330f083a7b10b9e330edf58f9afdff1ae6be76573866adf2374a6bea','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"busy_target_queued","next_action":"none","message":"Queued for ada, because a dialog waits for a person. It goes out by itself when the way is clear.","target":"ada","member_id":"mb-01MB9PZCHC88K8Z62X9V5R8WA6","session_id":null,"item_id":"in-01MB9PZD2N6GQ376CMSR1R0EHF","route":"inbox_queue","delivery_state":"queued_not_sent","held_because":"dialog_open","session_mutated":false,"prompt_delivered":false,"operation_id":"op-01MB9PZD20CR1HN3DCKSM69SWJ"}');
INSERT INTO "receipts" VALUES(24,'op-01MB9PZD338GQZ43QB5PS8X26N',1.79884364297962832447e+09,'send','operator','rostra send ada ''<message>'' --execute','be856fdb454d044e8aef60f50f2d0bf670a942c8e98252b75f0a3738f37aeb6e','done',0,'{"schema":"rostra.send.v1","status":"ok","reason_code":"message_stored","next_action":"none","message":"Stored for ada.","target":"ada","member_id":"mb-01MB9PZCHC88K8Z62X9V5R8WA6","cursor":3,"operation_id":"op-01MB9PZD338GQZ43QB5PS8X26N"}');
INSERT INTO "receipts" VALUES(25,'op-01MB9PZD426APJRCBWJQ02T6YX',1.79884364301066970821e+09,'inbox ack','operator','rostra inbox ack 1 --execute','e9abf7cb8abf0c77e1e24df54d4170dd2034aa709240e45e9fef6760e014e0b0','done',0,'{"schema":"rostra.inbox-ack.v1","status":"ok","reason_code":"mail_acknowledged","next_action":"none","message":"Acknowledged 1 message.","cursor":1,"acknowledged":1,"unread":0,"operation_id":"op-01MB9PZD426APJRCBWJQ02T6YX"}');
INSERT INTO "receipts" VALUES(26,'op-01MB9PZD49P2BPYJ91AJ5Y6XE8',1.79884364301800894737e+09,'task close','operator','rostra task close 5 --summary ''Too early.'' --execute','d3b466eb485bec425d7aa25252c0f73425aff199084d005b03f2e6fabf88b4dd','refused',5,'{"schema":"rostra.task-close.v1","status":"blocked","reason_code":"wrong_task_state","next_action":"inspect_task","message":"Task 5 is open, not submitted. Only a submitted task can be closed; see also `rostra task cancel`.","task_id":"tk-01MB9PZ9MAEJFFXBBRDC8QWS9W","state":"open","operation_id":"op-01MB9PZD49P2BPYJ91AJ5Y6XE8"}');
INSERT INTO "receipts" VALUES(27,'op-01MB9PZD5601NBGQHP7V9RHKAY',1.79884364304658222197e+09,'run drive','operator','rostra run drive --coding-agent standin --execute','a138c1bf81392ae574b80504a3dd62d02472aa19d8af1407f5d86577b8833858','done',0,'{"schema":"rostra.run-drive.v1","status":"ok","reason_code":"drive_started","next_action":"observe_run","message":"The autopilot is on, with 3 unfinished tasks. Watch it in `rostra map`.","run_id":"rn-01MB9PZ9HJB2PJ5414T1AV3GC8","state":"driving","since":1798843643.0494878,"summary":"1 of 4 tasks closed","coding_agent":"standin","counts":{"open":1,"in_progress":1,"submitted":1,"closed":1,"canceled":1},"parked":[],"obstacles":[],"preflight":[{"check":"sandbox","status":"ok","message":"standin runs as you have set it up, unconfined."},{"check":"budget","status":"ok","message":"No budget is set in [drive]."}],"operation_id":"op-01MB9PZD5601NBGQHP7V9RHKAY"}');
INSERT INTO "receipts" VALUES(28,'op-01MB9PZD73VENWXT10XP3WZFVH',1.79884364310757899289e+09,'workspace discard','operator','rostra workspace discard worker-1 --execute','776efa695672ebee5113a7e0e081c457e3c6234a0af442ede32b8113272b8373','done',0,'{"schema":"rostra.workspace-discard.v1","status":"ok","reason_code":"worktree_discarded","next_action":"none","message":"Removed the worktree worker-1. `rostra workspace restore worker-1 -x` brings it back, for up to 14 days.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-1","branch":"rostra/worker-1","stopped":[],"files":[],"session_mutated":false,"operation_id":"op-01MB9PZD73VENWXT10XP3WZFVH"}');
INSERT INTO "receipts" VALUES(29,'op-01MB9PZD9EDYR63Q0CD9EXEVRD',1.79884364318290019039e+09,'stop','operator','rostra stop --execute','ced5936fd217c0d10b4452ae8f62f6498d937f6ae5f4cd11625f5429626e9e3c','done',0,'{"schema":"rostra.stop.v1","status":"ok","reason_code":"run_stopped","next_action":"none","message":"Stopped 3 members. Go on later with `rostra run recover rn-01MB9PZ9HJB2PJ5414T1AV3GC8 --reason TEXT -x`.","run_id":"rn-01MB9PZ9HJB2PJ5414T1AV3GC8","state":"stopped","stopped":["worker-2","worker-3","ada"],"session_mutated":true,"operation_id":"op-01MB9PZD9EDYR63Q0CD9EXEVRD"}');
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
INSERT INTO "removed_worktrees" VALUES('wt-01MB9PZ9P11ZK19Q8RB06EVMHD','kept',1.79884364313422560693e+09,'op-01MB9PZD73VENWXT10XP3WZFVH','ready','worker-1','1b1f0b6e19096af6ed389566e22378c2b8bc97f1','1b1f0b6e19096af6ed389566e22378c2b8bc97f1','[]',NULL,NULL);
CREATE TABLE run_projects (
    run_id TEXT NOT NULL,
    alias TEXT NOT NULL,
    root TEXT NOT NULL,
    target TEXT,
    leased INTEGER NOT NULL,
    PRIMARY KEY (run_id, root),
    UNIQUE (run_id, alias)
);
INSERT INTO "run_projects" VALUES('rn-01MB9PZ9HJB2PJ5414T1AV3GC8','repo','/srv/shop','main',0);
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
INSERT INTO "runs" VALUES('rn-01MB9PZ9HJB2PJ5414T1AV3GC8','/srv/shop','stopped',1.79884363934662532807e+09,1.79884364334151506423e+09,NULL,'{"archetype":null,"limits":{},"without_roles":[]}','58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28','0.3.0 c66dfd07 c51ba48a','{"archetype":null,"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}},"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3,"land":"local","merge":false,"review":false,"hold":[],"hold_checks":true,"switch_backend":false,"failures_in_a_row":5,"task_usd":null,"task_tokens":null,"task_minutes":null,"run_usd":null,"run_tokens":null,"run_minutes":null},"fingerprint":"58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28","covered":{"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3},"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}}}}',NULL,0);
CREATE TABLE setbacks (
    cause TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    evidence TEXT NOT NULL,
    operation_id TEXT NOT NULL,
    counted INTEGER NOT NULL
, target_commit TEXT);
INSERT INTO "setbacks" VALUES('idle:mb-01MB9PZBDNSNAAPWS0XM9AES81','tk-01MB9PZ9K8AEZD0VHQQNXXG5YH','idle',1.7988436433489177227e+09,'It was idle.','op-01MB9PZDEMTDSXJ5B78P7WXWF4',1,NULL);
CREATE TABLE snoozes (
    id TEXT PRIMARY KEY,
    until REAL NOT NULL
);
INSERT INTO "snoozes" VALUES('cleanable',1.79884724334432530398e+09);
CREATE TABLE spawns (
    run_id TEXT NOT NULL,
    member_id TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "spawns" VALUES('rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZ9P4Y829Y08Y7KPS4D6K',1.79884363950611472129e+09);
INSERT INTO "spawns" VALUES('rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZB2WARB5EB2Z2DJE51GP',1.798843640939130783e+09);
INSERT INTO "spawns" VALUES('rn-01MB9PZ9HJB2PJ5414T1AV3GC8','mb-01MB9PZBDNSNAAPWS0XM9AES81',1.79884364127683115007e+09);
CREATE TABLE task_edges (
    task_id TEXT NOT NULL,
    after_id TEXT NOT NULL,
    PRIMARY KEY (task_id, after_id)
) WITHOUT ROWID;
INSERT INTO "task_edges" VALUES('tk-01MB9PZ9MAEJFFXBBRDC8QWS9W','tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB');
INSERT INTO "task_edges" VALUES('tk-01MB9PZ9MAEJFFXBBRDC8QWS9W','tk-01MB9PZ9K8AEZD0VHQQNXXG5YH');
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
INSERT INTO "tasks" VALUES('tk-01MB9PZ9HK2W9EVTQ656PTP9FV','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',1,NULL,'Add the cart','Shop','/srv/shop','closed',0,0,'as-01MB9PZ9P4Y829Y08Y7KPS4D6M','operator','op-01MB9PZ9HC7KBQNFYHS7Y0BHZA',1.79884363934784078601e+09,1.79884364070240569113e+09,1.79884364070233035088e+09,'The cart is in.',NULL,'Add the cart.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',2,NULL,'Price in €','Shop','/srv/shop','submitted',0,0,'as-01MB9PZB2WARB5EB2Z2DJE51GQ','operator','op-01MB9PZ9J9CHX41HXF543YBJJ2',1.7988436393770153522e+09,1.798843642079634428e+09,NULL,NULL,NULL,'Price in €.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB9PZ9K8AEZD0VHQQNXXG5YH','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',3,NULL,'Round the total','Shop','/srv/shop','in_progress',0,0,'as-01MB9PZBDNSNAAPWS0XM9AES82','operator','op-01MB9PZ9K250YCT5794PAJ814D',1.7988436394006671905e+09,1.79884364127591896056e+09,NULL,NULL,NULL,'Round the total.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB9PZ9M0EYTYFP7DGGYS8YKF','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',4,NULL,'Drop the fax','Shop','/srv/shop','canceled',0,0,NULL,'operator','op-01MB9PZ9KPAAHGBAWHYS97SQ2B',1.79884363942466354371e+09,1.79884363944911622999e+09,1.79884363944904398916e+09,'No one has one.',NULL,'Drop the fax.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB9PZ9MAEJFFXBBRDC8QWS9W','rn-01MB9PZ9HJB2PJ5414T1AV3GC8',5,NULL,'Ship it',NULL,'/srv/shop','open',2,0,NULL,'operator','op-01MB9PZ9M85MP407NNAPB13N2X',1.79884363943492317202e+09,1.79884363943492317202e+09,NULL,NULL,NULL,'',NULL,NULL);
CREATE TABLE trusted_workspaces (
    project TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    at REAL NOT NULL
, settings TEXT);
INSERT INTO "trusted_workspaces" VALUES('/srv/shop','2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117',1.79884363918705868722e+09,'{"validate":"echo checked"}');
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
INSERT INTO "verdicts" VALUES('vd-01MB9PZANN4CZK8D44HEJVF8K9','/srv/shop','01368487bcad436edb4e7a37619aad76b54430fd09f8c83d5e2e613221c352a3','validate','echo checked',1,NULL,0,'checked
',1.79884364045427656169e+09,4.6743869781494140625e-02,'wt-01MB9PZ9P11ZK19Q8RB06EVMHD','3387dcd87dcf612df74e4c88c201c7f205a176e2','a9be15ca509e25e27c6c019ca3ffb146fbfe4ac7',NULL);
INSERT INTO "verdicts" VALUES('vd-1','/srv/shop',NULL,'validate','true',1,NULL,0,'',1.79884364335100626949e+09,1.0,NULL,NULL,'0000000000000000000000000000000000000000','rn-01MB9PZ9HJB2PJ5414T1AV3GC8');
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
INSERT INTO "worktree_summaries" VALUES('wt-01MB9PZB2N069Q3QQZNWQ8JXKN',1,0,0,'03db528f2a033d379d9b01a846cf43f27693ce24','1b1f0b6e19096af6ed389566e22378c2b8bc97f1','["price.py"]','["worker-3"]',NULL);
INSERT INTO "worktree_summaries" VALUES('wt-01MB9PZBDKYFMZ465E7237EJ3Y',1,0,1,'0082b510d2083f656d97bb434af8129e028c45e0',NULL,'["price.py"]','["main"]',NULL);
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
    base_on_target INTEGER NOT NULL DEFAULT 1, landings TEXT NOT NULL DEFAULT '[]', made_branch INTEGER NOT NULL DEFAULT 1, landed_elsewhere TEXT, parent_commits TEXT NOT NULL DEFAULT '[]', parent_landed TEXT, checkpoint_trouble TEXT);
INSERT INTO "worktrees" VALUES('wt-01MB9PZ9P11ZK19Q8RB06EVMHD','/srv/shop','worker-1','/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-1','work','rostra/worker-1','a9be15ca509e25e27c6c019ca3ffb146fbfe4ac7','main',20000,1.79884363948980832096e+09,'mb-01MB9PZ9P4Y829Y08Y7KPS4D6K','removed',1.79884363953832554818e+09,'[]',NULL,'[]',NULL,0.0,0.0,0,'rn-01MB9PZ9HJB2PJ5414T1AV3GC8','tk-01MB9PZ9HK2W9EVTQ656PTP9FV',0,'1b1f0b6e19096af6ed389566e22378c2b8bc97f1','1b1f0b6e19096af6ed389566e22378c2b8bc97f1','1b1f0b6e19096af6ed389566e22378c2b8bc97f1',1,'["1b1f0b6e19096af6ed389566e22378c2b8bc97f1"]',1,NULL,'[]',NULL,NULL);
INSERT INTO "worktrees" VALUES('wt-01MB9PZB2N069Q3QQZNWQ8JXKN','/srv/shop','worker-2','/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-2','work','rostra/worker-2','1b1f0b6e19096af6ed389566e22378c2b8bc97f1','main',20010,1.79884364091768479349e+09,'mb-01MB9PZB2WARB5EB2Z2DJE51GP','ready',1.79884364098873090749e+09,'[]',NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MB9PZ9HJB2PJ5414T1AV3GC8','tk-01MB9PZ9JH0E2PP5ZTEXY9KRJB',1,'633036b3f9a4e09b4e6d2f31a465b0be499b4c10',NULL,NULL,1,'[]',1,NULL,'[]',NULL,NULL);
INSERT INTO "worktrees" VALUES('wt-01MB9PZBDKYFMZ465E7237EJ3Y','/srv/shop','worker-3','/srv/home/.local/state/rostra/store-files/worktrees/repo-33a9/worker-3','work','rostra/worker-3','1b1f0b6e19096af6ed389566e22378c2b8bc97f1','main',20020,1.79884364126764655111e+09,'mb-01MB9PZBDNSNAAPWS0XM9AES81','ready',1.79884364132651042942e+09,'[]',NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MB9PZ9HJB2PJ5414T1AV3GC8','tk-01MB9PZ9K8AEZD0VHQQNXXG5YH',1,NULL,NULL,NULL,1,'[]',1,NULL,'[]',NULL,NULL);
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
INSERT INTO "sqlite_sequence" VALUES('events',67);
COMMIT;
PRAGMA user_version = 3;
