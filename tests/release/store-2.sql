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
INSERT INTO "account_moves" VALUES('mb-01MAS4GV4SMF0308YN9Z3JAHSH','personal',1);
CREATE TABLE accounts (
    backend TEXT NOT NULL,
    label TEXT NOT NULL,
    home TEXT NOT NULL,
    PRIMARY KEY (backend, label),
    UNIQUE (backend, home)
);
INSERT INTO "accounts" VALUES('claude','personal','/srv/accounts/personal');
INSERT INTO "accounts" VALUES('claude','work','/srv/accounts/work');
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
, worktree_id TEXT);
INSERT INTO "assignments" VALUES('as-01MAS4GS06T6EBQE0VHMYS1XBG','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','tk-01MAS4GRXE3XNMJYH6EBHYQHCM','mb-01MAS4GS06T6EBQE0VHMYS1XBF','worker-1','worker','work',NULL,NULL,'op-01MAS4GRZAM7JR9Z63YEZY5478','/srv/shop','closed','All done.',NULL,0,0,1,1.79828741837488460539e+09,1.79828741947577071193e+09,'wt-01MAS4GS05QEVSG8VQ3DCWWAWR');
INSERT INTO "assignments" VALUES('as-01MAS4GT7TRXGFXY0V9GT3Q6SK','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','tk-01MAS4GRXQQ5FA9QYJJHQDEB6V','mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ','worker-2','worker','work',NULL,NULL,'op-01MAS4GT74YSHG3WCY87Z7531E','/srv/shop','submitted','All done.',NULL,0,0,0,1.79828741964217829699e+09,1.7982874215147693157e+09,'wt-01MAS4GT7SSZEACFV9JA0G7M7B');
INSERT INTO "assignments" VALUES('as-01MAS4GV4SMF0308YN9Z3JAHSJ','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','tk-01MAS4GRXZ91XP8Y22FH07NM80','mb-01MAS4GV4SMF0308YN9Z3JAHSH','worker-3','worker','work',NULL,NULL,'op-01MAS4GV2798B6J9YV5FAZZGMH','/srv/shop','working',NULL,NULL,0,0,0,1.79828742056977248196e+09,1.7982874214163546562e+09,'wt-01MAS4GV4R1WSNKN0RNHMX0EWS');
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
INSERT INTO "conflicts" VALUES('wt-01MAS4GT7SSZEACFV9JA0G7M7B+wt-01MAS4GV4R1WSNKN0RNHMX0EWS','/srv/shop','worker-2','worker-3','["wt-01MAS4GT7SSZEACFV9JA0G7M7B","wt-01MAS4GV4R1WSNKN0RNHMX0EWS"]','["mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ","mb-01MAS4GV4SMF0308YN9Z3JAHSH"]','["tk-01MAS4GRXQQ5FA9QYJJHQDEB6V","tk-01MAS4GRXZ91XP8Y22FH07NM80"]',0,'["price.py"]',1.7982874216216146946e+09);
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
INSERT INTO "drives" VALUES('rn-01MAS4GRXDN8X4053Y4QAF8AJ4','/srv/shop','/srv/tmp/tmux-0/default','off',1.79828742266461920739e+09,1.79828742266461920739e+09,'standin','worker',1,'[{"reason_code":"run_stopped","message":"The run has stopped.","task_id":null,"member_id":null,"verb":"run recover","arguments":{},"since":1798287422.867171,"clears_at":null,"key":""}]');
CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    run_id TEXT,
    member_id TEXT,
    task_id TEXT,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1.79828741817395734792e+09,'config.trusted',NULL,NULL,NULL,'{"digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117"}');
INSERT INTO "events" VALUES(2,1.79828741822170305253e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"personal"}');
INSERT INTO "events" VALUES(3,1.79828741824685978895e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"personal","was":"default"}');
INSERT INTO "events" VALUES(4,1.79828741825662422179e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"work"}');
INSERT INTO "events" VALUES(5,1.79828741827202606196e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"work","was":"personal"}');
INSERT INTO "events" VALUES(6,1.79828741828669977191e+09,'run.started','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',NULL,NULL,'{"project":"/srv/shop","target":"main"}');
INSERT INTO "events" VALUES(7,1.79828741828700900077e+09,'task.created','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',NULL,'tk-01MAS4GRXE3XNMJYH6EBHYQHCM','{"number":1,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(8,1.79828741829552865029e+09,'task.created','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',NULL,'tk-01MAS4GRXQQ5FA9QYJJHQDEB6V','{"number":2,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(9,1.7982874183038825989e+09,'task.created','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',NULL,'tk-01MAS4GRXZ91XP8Y22FH07NM80','{"number":3,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(10,1.7982874183115878105e+09,'task.created','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',NULL,'tk-01MAS4GRY70FK56VZBC5TKS34A','{"number":4,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(11,1.79828741831979203227e+09,'task.created','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',NULL,'tk-01MAS4GRYF7BF2R8FAKMMTYBNZ','{"number":5,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(12,1.79828741833214664465e+09,'task.canceled','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',NULL,'tk-01MAS4GRY70FK56VZBC5TKS34A','{"number":4,"state":"canceled","caller":"operator","assignment_id":null}');
INSERT INTO "events" VALUES(13,1.79828741837620520588e+09,'assignment.created','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GS06T6EBQE0VHMYS1XBF','tk-01MAS4GRXE3XNMJYH6EBHYQHCM','{"assignment_id":"as-01MAS4GS06T6EBQE0VHMYS1XBG","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(14,1.79828741837672901153e+09,'task.claimed','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GS06T6EBQE0VHMYS1XBF','tk-01MAS4GRXE3XNMJYH6EBHYQHCM','{"number":1,"state":"in_progress","caller":"operator","assignment_id":"as-01MAS4GS06T6EBQE0VHMYS1XBG"}');
INSERT INTO "events" VALUES(15,1.79828741837755155556e+09,'member.created','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GS06T6EBQE0VHMYS1XBF','tk-01MAS4GRXE3XNMJYH6EBHYQHCM','{"name":"worker-1","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(16,1.79828741840669417383e+09,'worktree.created',NULL,'mb-01MAS4GS06T6EBQE0VHMYS1XBF',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-1","branch":"rostra/worker-1"}');
INSERT INTO "events" VALUES(17,1.79828741841501474384e+09,'prompt.waiting','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GS06T6EBQE0VHMYS1XBF',NULL,'{"item_id":"in-01MAS4GS1EB57HDDNVZCBQ3AP1","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(18,1.79828741911371183396e+09,'member.state','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GS06T6EBQE0VHMYS1XBF','tk-01MAS4GRXE3XNMJYH6EBHYQHCM','{"name":"worker-1","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(19,1.79828741911575269696e+09,'assignment.started','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GS06T6EBQE0VHMYS1XBF','tk-01MAS4GRXE3XNMJYH6EBHYQHCM','{"assignment_id":"as-01MAS4GS06T6EBQE0VHMYS1XBG","state":"working"}');
INSERT INTO "events" VALUES(20,1.79828741924030494686e+09,'assignment.submitted','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GS06T6EBQE0VHMYS1XBF','tk-01MAS4GRXE3XNMJYH6EBHYQHCM','{"assignment_id":"as-01MAS4GS06T6EBQE0VHMYS1XBG","state":"submitted","result":"f8524e65ff5b5173f06c8a23277a79db1ebc1fe1"}');
INSERT INTO "events" VALUES(21,1.79828741924096417422e+09,'task.submitted','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GS06T6EBQE0VHMYS1XBF','tk-01MAS4GRXE3XNMJYH6EBHYQHCM','{"number":1,"state":"submitted","caller":"mb-01MAS4GS06T6EBQE0VHMYS1XBF","assignment_id":"as-01MAS4GS06T6EBQE0VHMYS1XBG"}');
INSERT INTO "events" VALUES(22,1.79828741924150943762e+09,'mail.sent','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',NULL,NULL,'{"sender":"worker-1","recipient":"operator"}');
INSERT INTO "events" VALUES(23,1798287419.44921,'assignment.integrated','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GS06T6EBQE0VHMYS1XBF','tk-01MAS4GRXE3XNMJYH6EBHYQHCM','{"integrated_commit":"f8524e65ff5b5173f06c8a23277a79db1ebc1fe1","assignment_id":"as-01MAS4GS06T6EBQE0VHMYS1XBG","state":"submitted"}');
INSERT INTO "events" VALUES(24,1.79828741947622466087e+09,'assignment.closed','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GS06T6EBQE0VHMYS1XBF','tk-01MAS4GRXE3XNMJYH6EBHYQHCM','{"assignment_id":"as-01MAS4GS06T6EBQE0VHMYS1XBG","state":"closed"}');
INSERT INTO "events" VALUES(25,1.79828741947705698011e+09,'task.closed','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',NULL,'tk-01MAS4GRXE3XNMJYH6EBHYQHCM','{"number":1,"state":"closed","caller":"operator","assignment_id":"as-01MAS4GS06T6EBQE0VHMYS1XBG"}');
INSERT INTO "events" VALUES(26,1.7982874195983083248e+09,'member.state','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GS06T6EBQE0VHMYS1XBF','tk-01MAS4GRXE3XNMJYH6EBHYQHCM','{"name":"worker-1","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(27,1.79828741964340901374e+09,'assignment.created','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ','tk-01MAS4GRXQQ5FA9QYJJHQDEB6V','{"assignment_id":"as-01MAS4GT7TRXGFXY0V9GT3Q6SK","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(28,1.79828741964375209811e+09,'task.claimed','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ','tk-01MAS4GRXQQ5FA9QYJJHQDEB6V','{"number":2,"state":"in_progress","caller":"operator","assignment_id":"as-01MAS4GT7TRXGFXY0V9GT3Q6SK"}');
INSERT INTO "events" VALUES(29,1.79828741964485812193e+09,'member.created','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ','tk-01MAS4GRXQQ5FA9QYJJHQDEB6V','{"name":"worker-2","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(30,1.79828741967991089824e+09,'worktree.created',NULL,'mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-2","branch":"rostra/worker-2"}');
INSERT INTO "events" VALUES(31,1798287419.69267,'prompt.waiting','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ',NULL,'{"item_id":"in-01MAS4GT9BA2W0QM0Q2EASG38B","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(32,1.79828742045306086538e+09,'member.state','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ','tk-01MAS4GRXQQ5FA9QYJJHQDEB6V','{"name":"worker-2","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(33,1.79828742046485686302e+09,'assignment.started','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ','tk-01MAS4GRXQQ5FA9QYJJHQDEB6V','{"assignment_id":"as-01MAS4GT7TRXGFXY0V9GT3Q6SK","state":"working"}');
INSERT INTO "events" VALUES(34,1.79828742057608866695e+09,'assignment.created','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GV4SMF0308YN9Z3JAHSH','tk-01MAS4GRXZ91XP8Y22FH07NM80','{"assignment_id":"as-01MAS4GV4SMF0308YN9Z3JAHSJ","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(35,1.79828742057647824291e+09,'task.claimed','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GV4SMF0308YN9Z3JAHSH','tk-01MAS4GRXZ91XP8Y22FH07NM80','{"number":3,"state":"in_progress","caller":"operator","assignment_id":"as-01MAS4GV4SMF0308YN9Z3JAHSJ"}');
INSERT INTO "events" VALUES(36,1.79828742057738375664e+09,'member.created','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GV4SMF0308YN9Z3JAHSH','tk-01MAS4GRXZ91XP8Y22FH07NM80','{"name":"worker-3","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(37,1.79828742063955569264e+09,'worktree.created',NULL,'mb-01MAS4GV4SMF0308YN9Z3JAHSH',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-3","branch":"rostra/worker-3"}');
INSERT INTO "events" VALUES(38,1.79828742066968250276e+09,'prompt.waiting','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GV4SMF0308YN9Z3JAHSH',NULL,'{"item_id":"in-01MAS4GV7X4ZJG8MPP9D9S65NP","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(39,1.79828742141519093509e+09,'member.state','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GV4SMF0308YN9Z3JAHSH','tk-01MAS4GRXZ91XP8Y22FH07NM80','{"name":"worker-3","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(40,1.798287421416675806e+09,'assignment.started','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GV4SMF0308YN9Z3JAHSH','tk-01MAS4GRXZ91XP8Y22FH07NM80','{"assignment_id":"as-01MAS4GV4SMF0308YN9Z3JAHSJ","state":"working"}');
INSERT INTO "events" VALUES(41,1.79828742151510477063e+09,'assignment.submitted','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ','tk-01MAS4GRXQQ5FA9QYJJHQDEB6V','{"assignment_id":"as-01MAS4GT7TRXGFXY0V9GT3Q6SK","state":"submitted","result":"5cab0f56096e6bb4627d600192adc7e6b0c5638b"}');
INSERT INTO "events" VALUES(42,1.79828742151573634151e+09,'task.submitted','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ','tk-01MAS4GRXQQ5FA9QYJJHQDEB6V','{"number":2,"state":"submitted","caller":"mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ","assignment_id":"as-01MAS4GT7TRXGFXY0V9GT3Q6SK"}');
INSERT INTO "events" VALUES(43,1.79828742151659464829e+09,'mail.sent','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',NULL,NULL,'{"sender":"worker-2","recipient":"operator"}');
INSERT INTO "events" VALUES(44,1.79828742162398624417e+09,'workspace.conflict','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',NULL,'tk-01MAS4GRXQQ5FA9QYJJHQDEB6V','{"one":"worker-2","other":"worker-3","paths":["price.py"]}');
INSERT INTO "events" VALUES(45,1.79828742164607667921e+09,'member.created',NULL,'mb-01MAS4GW65MQCWG7K2XCD7HG3M',NULL,'{"name":"ada","backend":"standin","role":null}');
INSERT INTO "events" VALUES(46,1.7982874223152868748e+09,'member.state',NULL,'mb-01MAS4GW65MQCWG7K2XCD7HG3M',NULL,'{"name":"ada","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(47,1.79828742234285736088e+09,'prompt.waiting',NULL,'mb-01MAS4GW65MQCWG7K2XCD7HG3M',NULL,'{"item_id":"in-01MAS4GWW6HDY1NSHARGN2VMYV","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(48,1.79828742236190533641e+09,'prompt.typing',NULL,'mb-01MAS4GW65MQCWG7K2XCD7HG3M',NULL,'{"item_id":"in-01MAS4GWW6HDY1NSHARGN2VMYV","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(49,1.79828742240218830109e+09,'prompt.sent',NULL,'mb-01MAS4GW65MQCWG7K2XCD7HG3M',NULL,'{"item_id":"in-01MAS4GWW6HDY1NSHARGN2VMYV","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(50,1.79828742242288374905e+09,'member.state',NULL,'mb-01MAS4GW65MQCWG7K2XCD7HG3M',NULL,'{"name":"ada","state":"waiting","was":"idle"}');
INSERT INTO "events" VALUES(51,1.79828742244537854197e+09,'prompt.typing','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ',NULL,'{"item_id":"in-01MAS4GT9BA2W0QM0Q2EASG38B","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(52,1.79828742248566794399e+09,'prompt.sent','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ',NULL,'{"item_id":"in-01MAS4GT9BA2W0QM0Q2EASG38B","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(53,1.79828742250423049926e+09,'prompt.typing','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GV4SMF0308YN9Z3JAHSH',NULL,'{"item_id":"in-01MAS4GV7X4ZJG8MPP9D9S65NP","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(54,1.79828742254428410526e+09,'prompt.sent','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GV4SMF0308YN9Z3JAHSH',NULL,'{"item_id":"in-01MAS4GV7X4ZJG8MPP9D9S65NP","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(55,1.7982874225773358345e+09,'prompt.waiting',NULL,'mb-01MAS4GW65MQCWG7K2XCD7HG3M',NULL,'{"item_id":"in-01MAS4GX3GN0S8XTP4ZHPR095F","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(56,1.79828742261865425107e+09,'mail.sent','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GW65MQCWG7K2XCD7HG3M',NULL,'{"sender":"operator","recipient":"ada"}');
INSERT INTO "events" VALUES(57,1.79828742261985135078e+09,'prompt.waiting',NULL,'mb-01MAS4GW65MQCWG7K2XCD7HG3M',NULL,'{"item_id":"in-01MAS4GX4VT1QE45GM0REZ5T16","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(58,1.79828742266918635366e+09,'drive.driving','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',NULL,NULL,'{}');
INSERT INTO "events" VALUES(59,1.79828742270621705053e+09,'run.stopping','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',NULL,NULL,'{}');
INSERT INTO "events" VALUES(60,1.79828742284825801849e+09,'member.state','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ','tk-01MAS4GRXQQ5FA9QYJJHQDEB6V','{"name":"worker-2","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(61,1.79828742285457110405e+09,'member.state','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GV4SMF0308YN9Z3JAHSH','tk-01MAS4GRXZ91XP8Y22FH07NM80','{"name":"worker-3","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(62,1.79828742286121845243e+09,'member.state',NULL,'mb-01MAS4GW65MQCWG7K2XCD7HG3M',NULL,'{"name":"ada","state":"exited","was":"waiting"}');
INSERT INTO "events" VALUES(63,1.79828742286266326901e+09,'run.stopped','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',NULL,NULL,'{}');
INSERT INTO "events" VALUES(64,1.79828742287524962427e+09,'drive.attempt','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',NULL,'tk-01MAS4GRXZ91XP8Y22FH07NM80','{"cause":"idle","attempt":1}');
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
INSERT INTO "hosts" VALUES('box','me@box.invalid','rostra',NULL,NULL,1.79828742286717104914e+09,NULL,'[{"id":"mb-01MAS4GW65MQCWG7K2XCD7HG3M","name":"ada","backend":"standin","origin":"spawned","state":"waiting","state_since":1798287422.422765,"reason":"a dialog is open","freshness":"CACHED","pane_id":"%2","session_id":null,"project":"/srv/shop","cwd":"/srv/shop","branch":"main","account":null,"role":null,"task_id":null,"permissions":"workspace-write","host":null,"cpu_pct":3.0,"memory_bytes":11825152,"tokens":null,"context_pct":null,"limited_until":null,"dialog_id":"dg-cfdddacd5a","exit_code":null,"unseen":false,"queued":2,"held_because":"dialog_open"}]');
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
    validated INTEGER NOT NULL,
    outcome TEXT,
    message TEXT,
    files TEXT NOT NULL,
    output TEXT,
    finished_at REAL,
    worktree_id TEXT
);
INSERT INTO "integrations" VALUES('ig-01MAS4GSW8BHWASW2SFF06XR73','/srv/shop','as-01MAS4GS06T6EBQE0VHMYS1XBG','tk-01MAS4GRXE3XNMJYH6EBHYQHCM','op-01MAS4GSVWHMRSB482H9FMKHG5','f8524e65ff5b5173f06c8a23277a79db1ebc1fe1','main','rebase',1.79828741927223157877e+09,'done','900220c3ab9aab57867ae3816dbe368169f5069b','f8524e65ff5b5173f06c8a23277a79db1ebc1fe1','/srv/shop',1,'integrated',NULL,'["cart.py"]','checked
',1.79828741944884514802e+09,'wt-01MAS4GS05QEVSG8VQ3DCWWAWR');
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
INSERT INTO "items" VALUES('in-01MAS4GS1EB57HDDNVZCBQ3AP1','mb-01MAS4GS06T6EBQE0VHMYS1XBF','prompt','You are worker-1, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-1. Do not commit, merge or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back. If you need a decision, `send` a message to `lead`.

Task 1 (tk-01MAS4GRXE3XNMJYH6EBHYQHCM): Add the cart

Add the cart.
It''s ''quoted'', and has tests.',1.79828741841465330119e+09,NULL,NULL,'op-01MAS4GRZAM7JR9Z63YEZY5478','operator','waiting','queued_not_sent','not_running',NULL,NULL,'0','{"home":"/srv/accounts/work","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-3","session_id":"5e55","folder":null}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAS4GT9BA2W0QM0Q2EASG38B','mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ','prompt','You are worker-2, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-2. Do not commit, merge or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back. If you need a decision, `send` a message to `lead`.

Task 2 (tk-01MAS4GRXQQ5FA9QYJJHQDEB6V): Price in €

Price in €.
It''s ''quoted'', and has tests.',1.79828741969184827806e+09,NULL,NULL,'op-01MAS4GT74YSHG3WCY87Z7531E','operator','sent','submitted_exact_tab',NULL,NULL,1.79828742248513722421e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-2","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAS4GV7X4ZJG8MPP9D9S65NP','mb-01MAS4GV4SMF0308YN9Z3JAHSH','prompt','You are worker-3, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-3. Do not commit, merge or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back. If you need a decision, `send` a message to `lead`.

Task 3 (tk-01MAS4GRXZ91XP8Y22FH07NM80): Round the total

Round the total.
It''s ''quoted'', and has tests.',1.7982874206692738533e+09,NULL,NULL,'op-01MAS4GV2798B6J9YV5FAZZGMH','operator','sent','submitted_exact_tab',NULL,NULL,1.79828742254385542864e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-3","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MAS4GV4SMF0308YN9Z3JAHSH"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAS4GWW6HDY1NSHARGN2VMYV','mb-01MAS4GW65MQCWG7K2XCD7HG3M','prompt','LAB:ask=make',1.7982874223425056934e+09,1.79837382234250569342e+09,NULL,'op-01MAS4GWVMRT4D93CKTTEGWET3','operator','sent','submitted_exact_tab',NULL,NULL,1.79828742240171194069e+09,NULL,'{"home":"/srv/home","cwd":"/srv/shop","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MAS4GW65MQCWG7K2XCD7HG3M"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAS4GX3GN0S8XTP4ZHPR095F','mb-01MAS4GW65MQCWG7K2XCD7HG3M','prompt','Then tidy up.',1.79828742257681274416e+09,1.79837382257681274418e+09,NULL,'op-01MAS4GX2YVR12ZDQZ071QFMCA','operator','waiting','queued_not_sent','dialog_open',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAS4GX4VT1QE45GM0REZ5T16','mb-01MAS4GW65MQCWG7K2XCD7HG3M','notice','Rostra: you have new mail. Read it with the rostra `inbox` tool (or `rostra inbox`), then `inbox_ack` it.',1.79828742261943364142e+09,NULL,'rostra:mail','op-01MAS4GX483S9MZEB3HVYH83DG','operator','waiting','queued_not_sent',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "mail" VALUES(1,1.79828741924135041235e+09,'rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GS06T6EBQE0VHMYS1XBF','worker-1','operator','worker-1 finished task 1 (tk-01MAS4GRXE3XNMJYH6EBHYQHCM, assignment as-01MAS4GS06T6EBQE0VHMYS1XBG): Add the cart
Next: `workspace integrate` the assignment as-01MAS4GS06T6EBQE0VHMYS1XBG and `task close` the task, or `task reopen` it.

All done.','op-01MAS4GSTSDBXJQXK0G4C9QQH3','acknowledged','tk-01MAS4GRXE3XNMJYH6EBHYQHCM');
INSERT INTO "mail" VALUES(2,1.79828742151639533043e+09,'rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ','worker-2','operator','worker-2 finished task 2 (tk-01MAS4GRXQQ5FA9QYJJHQDEB6V, assignment as-01MAS4GT7TRXGFXY0V9GT3Q6SK): Price in €
Next: `workspace integrate` the assignment as-01MAS4GT7TRXGFXY0V9GT3Q6SK and `task close` the task, or `task reopen` it.

All done.','op-01MAS4GW1YRYRDGGX8TTQNSDS8','read','tk-01MAS4GRXQQ5FA9QYJJHQDEB6V');
INSERT INTO "mail" VALUES(3,1.79828742261837840076e+09,'rn-01MAS4GRXDN8X4053Y4QAF8AJ4','operator','operator','mb-01MAS4GW65MQCWG7K2XCD7HG3M','The schema has landed.','op-01MAS4GX483S9MZEB3HVYH83DG','announced',NULL);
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
, reason_code TEXT);
INSERT INTO "members" VALUES('mb-01MAS4GS06T6EBQE0VHMYS1XBF','worker-1','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-1','/srv/home',0.0,1.7982874183748266697e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20000"}','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','worker','tk-01MAS4GRXE3XNMJYH6EBHYQHCM',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','39-1798287418','%0',40,47,151064,1,-15,1.79828741959143471721e+09,'exited',1.79828741959809207916e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,NULL,NULL,1.79828741959809207916e+09,NULL,NULL);
INSERT INTO "members" VALUES('mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ','worker-2','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-2','/srv/home',0.0,1.79828741964211559294e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20010"}','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','worker','tk-01MAS4GRXQQ5FA9QYJJHQDEB6V',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','146-1798287419','%0',147,154,151195,1,-15,1.79828742284208869931e+09,'exited',1.79828742284802103046e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'rostra/worker-2',NULL,1.79828742284802103046e+09,NULL,NULL);
INSERT INTO "members" VALUES('mb-01MAS4GV4SMF0308YN9Z3JAHSH','worker-3','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-3','/srv/home',0.0,1.79828742056972980495e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20020"}','rn-01MAS4GRXDN8X4053Y4QAF8AJ4','worker','tk-01MAS4GRXZ91XP8Y22FH07NM80',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','146-1798287419','%1',183,190,151291,1,-15,1.79828742284968328473e+09,'exited',1.79828742285450887683e+09,'stopped','unknown','not_running','{"question":"Allow make?","options":["Yes","No"],"selected":null}',NULL,NULL,0,0,0,'rostra/worker-3','{"tokens":1200,"context_pct":0.6,"quota":{"windows":[{"minutes":300,"used_pct":42.5,"resets_at":1798291022.867171}],"at":1798287422.867171},"cursor":null}',1.79828742285450887683e+09,'{"at":1798287422.867171,"cpu_seconds":1.5,"cpu_pct":2.0,"memory_bytes":1048576}',NULL);
INSERT INTO "members" VALUES('mb-01MAS4GW65MQCWG7K2XCD7HG3M','ada','standin','spawned','/srv/shop','/srv/shop','/srv/home',0.0,1.79828742163729071615e+09,1,'workspace-write',NULL,'{}',NULL,NULL,NULL,NULL,'[]',NULL,0,1,'/srv/tmp/tmux-0/default','146-1798287419','%2',255,262,151387,1,-15,1.79828742285589957233e+09,'exited',1.79828742286102986336e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'main',NULL,1.79828742286102986336e+09,NULL,NULL);
CREATE TABLE notified (
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    since REAL NOT NULL,
    PRIMARY KEY (subject, kind, detail)
);
INSERT INTO "notified" VALUES('mb-01MAS4GW65MQCWG7K2XCD7HG3M','waiting','dg-cfdddacd5a',1.79828742242276501655e+09);
CREATE TABLE quota_samples (
    backend TEXT NOT NULL,
    home TEXT NOT NULL,
    at REAL NOT NULL,
    windows TEXT NOT NULL,
    limited INTEGER NOT NULL,
    limited_until REAL,
    PRIMARY KEY (backend, home, limited, at)
);
INSERT INTO "quota_samples" VALUES('claude','/srv/accounts/work',1.79828742286717104914e+09,'[{"minutes":300,"used_pct":42.5,"resets_at":1798291022.867171}]',0,NULL);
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
INSERT INTO "receipts" VALUES(1,'op-01MAS4GRSFZFK35YH0DH2KR0KA',1.79828741815938353536e+09,'config trust','operator','rostra config trust --execute','e446b4ef9afa94b9ecaf18ee32e321edae3740093b17f6760308514534e88df8','done',0,'{"schema":"rostra.config-trust.v1","status":"ok","reason_code":"workspace_trusted","next_action":"none","message":"Trusted [workspace] in /srv/shop/rostra.toml. `setup` and `validate` run as you, and `validate` runs what agents wrote, outside their sandbox.","file":"/srv/shop/rostra.toml","digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117","trusted":true,"text":"[workspace]\nvalidate = \"echo checked\"","operation_id":"op-01MAS4GRSFZFK35YH0DH2KR0KA"}');
INSERT INTO "receipts" VALUES(2,'op-01MAS4GRTAAQ2HGJBQK9SRXB7W',1.79828741818709540367e+09,'auth save','operator','rostra auth save personal --home ''<home>'' --execute','96cbd0590fe8967c65d8dfd5d15046fe47da806b258eaeccf37417b58c513de8','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved personal. Choose it with `rostra auth use personal --coding-agent claude -x`.","backend":"claude","label":"personal","logged_in":true,"operation_id":"op-01MAS4GRTAAQ2HGJBQK9SRXB7W"}');
INSERT INTO "receipts" VALUES(3,'op-01MAS4GRVSXHW1RM6P8JBY29AA',1.79828741823371028897e+09,'auth use','operator','rostra auth use personal --execute','3f4ded989fa8042e13904a68a9d0f16d3517d957a0639b93619e0a3b86648839','done',0,'{"schema":"rostra.auth-use.v1","status":"ok","reason_code":"account_selected","next_action":"none","message":"New launches of claude use personal (capacity unknown).","backend":"claude","selected":"personal","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"default","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"operation_id":"op-01MAS4GRVSXHW1RM6P8JBY29AA"}');
INSERT INTO "receipts" VALUES(4,'op-01MAS4GRWEZSHMTR66VB7VDGDF',1.79828741825450110435e+09,'auth save','operator','rostra auth save work --home ''<home>'' --execute','c2a07b3c56994941d5cf5705d663085c137c7a071145891990c7999250fa5619','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved work. Choose it with `rostra auth use work --coding-agent claude -x`.","backend":"claude","label":"work","logged_in":true,"operation_id":"op-01MAS4GRWEZSHMTR66VB7VDGDF"}');
INSERT INTO "receipts" VALUES(5,'op-01MAS4GRWNWAEX8EN9QDAY86TE',1.79828741826177668575e+09,'auth use','operator','rostra auth use work --execute','7c2147bb37fc3f9f8224d681a43d2872e4a78d6f91bd886f43aea107ae41a4d7','done',0,'{"schema":"rostra.auth-use.v1","status":"ok","reason_code":"account_selected","next_action":"none","message":"New launches of claude use work (capacity unknown).","backend":"claude","selected":"work","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"personal","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"operation_id":"op-01MAS4GRWNWAEX8EN9QDAY86TE"}');
INSERT INTO "receipts" VALUES(6,'op-01MAS4GRXB2R1K4G983NNWFH2Y',1.7982874182833695412e+09,'task create','operator','rostra task create ''Add the cart'' --description ''<description>'' --group Shop --execute','1e76c0272679b5c4d1f9e7dcb6e82fc4f7c890db1eb41eeccf9a9dbf9795e815','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 1 (tk-01MAS4GRXE3XNMJYH6EBHYQHCM).","task_id":"tk-01MAS4GRXE3XNMJYH6EBHYQHCM","number":1,"state":"open","run_id":"rn-01MAS4GRXDN8X4053Y4QAF8AJ4","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAS4GRXB2R1K4G983NNWFH2Y"}');
INSERT INTO "receipts" VALUES(7,'op-01MAS4GRXN9DTJ4WAM3GPZFR90',1.79828741829330730436e+09,'task create','operator','rostra task create ''Price in €'' --description ''<description>'' --group Shop --execute','9da9accb2c00d18b42af4a40437d6376a2479575a9d52bee883a69df9c8ca6d2','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 2 (tk-01MAS4GRXQQ5FA9QYJJHQDEB6V).","task_id":"tk-01MAS4GRXQQ5FA9QYJJHQDEB6V","number":2,"state":"open","run_id":"rn-01MAS4GRXDN8X4053Y4QAF8AJ4","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAS4GRXN9DTJ4WAM3GPZFR90"}');
INSERT INTO "receipts" VALUES(8,'op-01MAS4GRXXNWH9EA81Y3NNAQXA',1798287418.30185,'task create','operator','rostra task create ''Round the total'' --description ''<description>'' --group Shop --execute','13462443470ac30c2e00cf676f279e3b9de0dcc0691228ead025217b1fc40f19','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 3 (tk-01MAS4GRXZ91XP8Y22FH07NM80).","task_id":"tk-01MAS4GRXZ91XP8Y22FH07NM80","number":3,"state":"open","run_id":"rn-01MAS4GRXDN8X4053Y4QAF8AJ4","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAS4GRXXNWH9EA81Y3NNAQXA"}');
INSERT INTO "receipts" VALUES(9,'op-01MAS4GRY5ZHD23505AJC9HJBA',1.79828741830955982205e+09,'task create','operator','rostra task create ''Drop the fax'' --description ''<description>'' --group Shop --execute','c7c87c3bf813faaf54cf7590756b77d9295d53e7448dad2f13fa2318c476d0b6','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 4 (tk-01MAS4GRY70FK56VZBC5TKS34A).","task_id":"tk-01MAS4GRY70FK56VZBC5TKS34A","number":4,"state":"open","run_id":"rn-01MAS4GRXDN8X4053Y4QAF8AJ4","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAS4GRY5ZHD23505AJC9HJBA"}');
INSERT INTO "receipts" VALUES(10,'op-01MAS4GRYDAE26334TAHRJTZYP',1.79828741831727647779e+09,'task create','operator','rostra task create ''Ship it'' --after 2 --after 3 --execute','82f160b4b8d93ab759ff8dc9e5edcaa2af2d48c1065bf14d1ecedb4422a80b81','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 5 (tk-01MAS4GRYF7BF2R8FAKMMTYBNZ). It waits for 2 tasks.","task_id":"tk-01MAS4GRYF7BF2R8FAKMMTYBNZ","number":5,"state":"open","run_id":"rn-01MAS4GRXDN8X4053Y4QAF8AJ4","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAS4GRYDAE26334TAHRJTZYP"}');
INSERT INTO "receipts" VALUES(11,'op-01MAS4GRYR60JXBJQ47TRRQQQK',1.79828741832838606834e+09,'task cancel','operator','rostra task cancel 4 --reason ''No one has one.'' --execute','e5cd44897995587be2acd796e1492469c2b52eea3c6fb51dea27604bd134919c','done',0,'{"schema":"rostra.task-cancel.v1","status":"ok","reason_code":"task_canceled","next_action":"none","message":"Canceled task 4.","task_id":"tk-01MAS4GRY70FK56VZBC5TKS34A","number":4,"state":"canceled","run_id":"rn-01MAS4GRXDN8X4053Y4QAF8AJ4","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAS4GRYR60JXBJQ47TRRQQQK"}');
INSERT INTO "receipts" VALUES(12,'op-01MAS4GRZAM7JR9Z63YEZY5478',1.79828741834697794911e+09,'spawn','operator','rostra spawn worker --task 1 --coding-agent standin --execute','cc422c823ebfcff7d6d61fecae29fcffda33abdd0841f1d9c6535d12c931a54c','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-1 on task 1 in pane %0. It is idle.","member":"worker-1","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MAS4GRXE3XNMJYH6EBHYQHCM","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-1","branch":"rostra/worker-1","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MAS4GRXDN8X4053Y4QAF8AJ4","assignment_id":"as-01MAS4GS06T6EBQE0VHMYS1XBG","member_id":"mb-01MAS4GS06T6EBQE0VHMYS1XBF","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MAS4GRZAM7JR9Z63YEZY5478"}');
INSERT INTO "receipts" VALUES(13,'op-01MAS4GSQZWKYRS6BPQ4VR51NF',1.79828741913565039634e+09,'workspace commit','mb-01MAS4GS06T6EBQE0VHMYS1XBF','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as f8524e65ff5b.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-1","files":["cart.py"],"commit":"f8524e65ff5b5173f06c8a23277a79db1ebc1fe1","committed":true,"operation_id":"op-01MAS4GSQZWKYRS6BPQ4VR51NF"}');
INSERT INTO "receipts" VALUES(14,'op-01MAS4GSTSDBXJQXK0G4C9QQH3',1.79828741922562170031e+09,'finish','mb-01MAS4GS06T6EBQE0VHMYS1XBF','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 1 is submitted. There is nothing more to do.","task_id":"tk-01MAS4GRXE3XNMJYH6EBHYQHCM","number":1,"state":"submitted","run_id":"rn-01MAS4GRXDN8X4053Y4QAF8AJ4","assignment_id":"as-01MAS4GS06T6EBQE0VHMYS1XBG","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-1","result":"f8524e65ff5b5173f06c8a23277a79db1ebc1fe1","operation_id":"op-01MAS4GSTSDBXJQXK0G4C9QQH3"}');
INSERT INTO "receipts" VALUES(15,'op-01MAS4GSVWHMRSB482H9FMKHG5',1.7982874192610969543e+09,'workspace integrate','operator','rostra workspace integrate --assignment as-01MAS4GS06T6EBQE0VHMYS1XBG --execute','7da9b0cf11aff6170e42db272331996cc02fdba5289c38842bfcaf88f40abde8','done',0,'{"schema":"rostra.workspace-integrate.v1","status":"ok","reason_code":"integrated","next_action":"close_task","message":"Landed 1 file on main, now at f8524e65ff5b. `validate` passed.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-1","assignment_id":"as-01MAS4GS06T6EBQE0VHMYS1XBG","task_id":"tk-01MAS4GRXE3XNMJYH6EBHYQHCM","target_branch":"main","result":"f8524e65ff5b5173f06c8a23277a79db1ebc1fe1","strategy":"rebase","integration_id":"ig-01MAS4GSW8BHWASW2SFF06XR73","before":"900220c3ab9aab57867ae3816dbe368169f5069b","commit":"f8524e65ff5b5173f06c8a23277a79db1ebc1fe1","files":["cart.py"],"validated":true,"target_mutated":true,"operation_id":"op-01MAS4GSVWHMRSB482H9FMKHG5"}');
INSERT INTO "receipts" VALUES(16,'op-01MAS4GT226MXKKRWQ254NAJCF',1.79828741945860433575e+09,'task close','operator','rostra task close 1 --summary ''The cart is in.'' --execute','f78acd9ebe22565dd704e80a70d54496568eff19ca9f70f0494ef6bbc6490582','done',0,'{"schema":"rostra.task-close.v1","status":"ok","reason_code":"task_closed","next_action":"none","message":"Closed task 1.","task_id":"tk-01MAS4GRXE3XNMJYH6EBHYQHCM","number":1,"state":"closed","run_id":"rn-01MAS4GRXDN8X4053Y4QAF8AJ4","assignment_id":"as-01MAS4GS06T6EBQE0VHMYS1XBG","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-1","result":"f8524e65ff5b5173f06c8a23277a79db1ebc1fe1","operation_id":"op-01MAS4GT226MXKKRWQ254NAJCF"}');
INSERT INTO "receipts" VALUES(17,'op-01MAS4GT74YSHG3WCY87Z7531E',1.79828741962056612964e+09,'spawn','operator','rostra spawn worker --task 2 --coding-agent standin --execute','47da87f405abeeff4969e361996ddfd1b9280260f414bda7f064ed25cebd3163','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-2 on task 2 in pane %0. It is idle.","member":"worker-2","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MAS4GRXQQ5FA9QYJJHQDEB6V","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-2","branch":"rostra/worker-2","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MAS4GRXDN8X4053Y4QAF8AJ4","assignment_id":"as-01MAS4GT7TRXGFXY0V9GT3Q6SK","member_id":"mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MAS4GT74YSHG3WCY87Z7531E"}');
INSERT INTO "receipts" VALUES(18,'op-01MAS4GV2798B6J9YV5FAZZGMH',1.79828742048773765564e+09,'spawn','operator','rostra spawn worker --task 3 --coding-agent standin --execute','1248826760d5339e9689b86ec7e68ae220fe608412df40b2528d8db8a1c00c16','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-3 on task 3 in pane %1. It is idle.","member":"worker-3","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MAS4GRXZ91XP8Y22FH07NM80","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-3","branch":"rostra/worker-3","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MAS4GRXDN8X4053Y4QAF8AJ4","assignment_id":"as-01MAS4GV4SMF0308YN9Z3JAHSJ","member_id":"mb-01MAS4GV4SMF0308YN9Z3JAHSH","state":"idle","pane_id":"%1","session_mutated":true,"operation_id":"op-01MAS4GV2798B6J9YV5FAZZGMH"}');
INSERT INTO "receipts" VALUES(19,'op-01MAS4GVZKA5H8TRKWC56P4JBP',1.79828742142783951757e+09,'workspace commit','mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as 5cab0f56096e.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-2","files":["price.py"],"commit":"5cab0f56096e6bb4627d600192adc7e6b0c5638b","committed":true,"operation_id":"op-01MAS4GVZKA5H8TRKWC56P4JBP"}');
INSERT INTO "receipts" VALUES(20,'op-01MAS4GW1YRYRDGGX8TTQNSDS8',1.79828742150298905369e+09,'finish','mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 2 is submitted. There is nothing more to do.","task_id":"tk-01MAS4GRXQQ5FA9QYJJHQDEB6V","number":2,"state":"submitted","run_id":"rn-01MAS4GRXDN8X4053Y4QAF8AJ4","assignment_id":"as-01MAS4GT7TRXGFXY0V9GT3Q6SK","member":"worker-2","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-2","result":"5cab0f56096e6bb4627d600192adc7e6b0c5638b","operation_id":"op-01MAS4GW1YRYRDGGX8TTQNSDS8"}');
INSERT INTO "receipts" VALUES(21,'op-01MAS4GW624SZKVADG00SVPGCS',1.79828742163515257839e+09,'member create','operator','rostra member create ada --coding-agent standin --execute','9199513aa997b7b98af12fabd5f080ddf116cdb683b09a33780f69a2f8f739f6','done',0,'{"schema":"rostra.member-create.v1","status":"ok","reason_code":"member_created","next_action":"observe_target","message":"Started ada in pane %2. It is idle.","name":"ada","backend":"standin","cwd":"/srv/shop","argv":["python3","-IS","/srv/agent.py"],"permissions":"workspace-write","enforced_by":"nothing: Rostra cannot limit this agent","account":null,"worktree":null,"branch":null,"member_id":"mb-01MAS4GW65MQCWG7K2XCD7HG3M","state":"idle","pane_id":"%2","session_id":null,"item_id":null,"session_mutated":true,"operation_id":"op-01MAS4GW624SZKVADG00SVPGCS"}');
INSERT INTO "receipts" VALUES(22,'op-01MAS4GWVMRT4D93CKTTEGWET3',1.79828742232446765897e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','16d021a6ddadddb1da6e14c2c93f0d7d7781af85f49fbfa6e1be4dcc8103299e','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"handoff_delivered_to_idle_tab","next_action":"observe_target","message":"The prompt was submitted to ada.","target":"ada","member_id":"mb-01MAS4GW65MQCWG7K2XCD7HG3M","session_id":null,"item_id":"in-01MAS4GWW6HDY1NSHARGN2VMYV","route":"tmux_idle","delivery_state":"submitted_exact_tab","held_because":null,"session_mutated":true,"prompt_delivered":false,"operation_id":"op-01MAS4GWVMRT4D93CKTTEGWET3"}');
INSERT INTO "receipts" VALUES(23,'op-01MAS4GX2YVR12ZDQZ071QFMCA',1.79828742255897259714e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','3f092c29330f083a7b10b9e330edf58f9afdff1ae6be76573866adf2374a6bea','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"busy_target_queued","next_action":"none","message":"Queued for ada, because a dialog waits for a person. It goes out by itself when the way is clear.","target":"ada","member_id":"mb-01MAS4GW65MQCWG7K2XCD7HG3M","session_id":null,"item_id":"in-01MAS4GX3GN0S8XTP4ZHPR095F","route":"inbox_queue","delivery_state":"queued_not_sent","held_because":"dialog_open","session_mutated":false,"prompt_delivered":false,"operation_id":"op-01MAS4GX2YVR12ZDQZ071QFMCA"}');
INSERT INTO "receipts" VALUES(24,'op-01MAS4GX483S9MZEB3HVYH83DG',1.79828742260054802891e+09,'send','operator','rostra send ada ''<message>'' --execute','be856fdb454d044e8aef60f50f2d0bf670a942c8e98252b75f0a3738f37aeb6e','done',0,'{"schema":"rostra.send.v1","status":"ok","reason_code":"message_stored","next_action":"none","message":"Stored for ada.","target":"ada","member_id":"mb-01MAS4GW65MQCWG7K2XCD7HG3M","cursor":3,"operation_id":"op-01MAS4GX483S9MZEB3HVYH83DG"}');
INSERT INTO "receipts" VALUES(25,'op-01MAS4GX5CRQTNZNFQCK24CRDM',1.79828742263678574564e+09,'inbox ack','operator','rostra inbox ack 1 --execute','e9abf7cb8abf0c77e1e24df54d4170dd2034aa709240e45e9fef6760e014e0b0','done',0,'{"schema":"rostra.inbox-ack.v1","status":"ok","reason_code":"mail_acknowledged","next_action":"none","message":"Acknowledged 1 message.","cursor":1,"acknowledged":1,"operation_id":"op-01MAS4GX5CRQTNZNFQCK24CRDM"}');
INSERT INTO "receipts" VALUES(26,'op-01MAS4GX5M0V5S7EAWQZYH7X41',1.79828742264473199845e+09,'task close','operator','rostra task close 5 --summary ''Too early.'' --execute','d3b466eb485bec425d7aa25252c0f73425aff199084d005b03f2e6fabf88b4dd','refused',5,'{"schema":"rostra.task-close.v1","status":"blocked","reason_code":"wrong_task_state","next_action":"inspect_task","message":"Task 5 is open, not submitted. Only a submitted task can be closed; see also `rostra task cancel`.","task_id":"tk-01MAS4GRYF7BF2R8FAKMMTYBNZ","state":"open","operation_id":"op-01MAS4GX5M0V5S7EAWQZYH7X41"}');
INSERT INTO "receipts" VALUES(27,'op-01MAS4GX63V0266VY948APQRYT',1.79828742266025447846e+09,'run drive','operator','rostra run drive --coding-agent standin --execute','a138c1bf81392ae574b80504a3dd62d02472aa19d8af1407f5d86577b8833858','done',0,'{"schema":"rostra.run-drive.v1","status":"ok","reason_code":"drive_started","next_action":"observe_run","message":"The autopilot is on, with 3 unfinished tasks. Watch it in `rostra map`.","run_id":"rn-01MAS4GRXDN8X4053Y4QAF8AJ4","state":"driving","since":1798287422.6646192,"summary":"1 of 4 tasks closed","coding_agent":"standin","counts":{"open":1,"in_progress":1,"submitted":1,"closed":1,"canceled":1},"parked":[],"obstacles":[],"operation_id":"op-01MAS4GX63V0266VY948APQRYT"}');
INSERT INTO "receipts" VALUES(28,'op-01MAS4GX70K06W860H24HRN95R',1.79828742268868589397e+09,'stop','operator','rostra stop --execute','ced5936fd217c0d10b4452ae8f62f6498d937f6ae5f4cd11625f5429626e9e3c','done',0,'{"schema":"rostra.stop.v1","status":"ok","reason_code":"run_stopped","next_action":"none","message":"Stopped 3 members. Go on later with `rostra run recover rn-01MAS4GRXDN8X4053Y4QAF8AJ4 --reason TEXT -x`.","run_id":"rn-01MAS4GRXDN8X4053Y4QAF8AJ4","state":"stopped","stopped":["worker-2","worker-3","ada"],"session_mutated":true,"operation_id":"op-01MAS4GX70K06W860H24HRN95R"}');
CREATE TABLE run_projects (
    run_id TEXT NOT NULL,
    alias TEXT NOT NULL,
    root TEXT NOT NULL,
    target TEXT,
    leased INTEGER NOT NULL,
    PRIMARY KEY (run_id, root),
    UNIQUE (run_id, alias)
);
INSERT INTO "run_projects" VALUES('rn-01MAS4GRXDN8X4053Y4QAF8AJ4','repo','/srv/shop','main',0);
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
);
INSERT INTO "runs" VALUES('rn-01MAS4GRXDN8X4053Y4QAF8AJ4','/srv/shop','stopped',1.7982874182851245403e+09,1.79828742286262202262e+09,NULL,'{"archetype":null,"limits":{},"without_roles":[]}','58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28','0.2.0 7de09fc0 c51ba48a','{"archetype":null,"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}},"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3},"fingerprint":"58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28","covered":{"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3},"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}}}}');
CREATE TABLE setbacks (
    cause TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    evidence TEXT NOT NULL,
    operation_id TEXT NOT NULL,
    counted INTEGER NOT NULL
);
INSERT INTO "setbacks" VALUES('idle:mb-01MAS4GV4SMF0308YN9Z3JAHSH','tk-01MAS4GRXZ91XP8Y22FH07NM80','idle',1.79828742287479066848e+09,'It was idle.','op-01MAS4GXCTMSSZ5A0K6WZYA9CM',1);
CREATE TABLE snoozes (
    id TEXT PRIMARY KEY,
    until REAL NOT NULL
);
INSERT INTO "snoozes" VALUES('cleanable',1.79829102286717104914e+09);
CREATE TABLE spawns (
    run_id TEXT NOT NULL,
    member_id TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "spawns" VALUES('rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GS06T6EBQE0VHMYS1XBF',1.79828741837731361386e+09);
INSERT INTO "spawns" VALUES('rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ',1.79828741964464735984e+09);
INSERT INTO "spawns" VALUES('rn-01MAS4GRXDN8X4053Y4QAF8AJ4','mb-01MAS4GV4SMF0308YN9Z3JAHSH',1.79828742057716965676e+09);
CREATE TABLE task_edges (
    task_id TEXT NOT NULL,
    after_id TEXT NOT NULL,
    PRIMARY KEY (task_id, after_id)
) WITHOUT ROWID;
INSERT INTO "task_edges" VALUES('tk-01MAS4GRYF7BF2R8FAKMMTYBNZ','tk-01MAS4GRXQQ5FA9QYJJHQDEB6V');
INSERT INTO "task_edges" VALUES('tk-01MAS4GRYF7BF2R8FAKMMTYBNZ','tk-01MAS4GRXZ91XP8Y22FH07NM80');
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
);
INSERT INTO "tasks" VALUES('tk-01MAS4GRXE3XNMJYH6EBHYQHCM','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',1,NULL,'Add the cart','Shop','/srv/shop','closed',0,0,'as-01MAS4GS06T6EBQE0VHMYS1XBG','operator','op-01MAS4GRXB2R1K4G983NNWFH2Y',1.79828741828638148311e+09,1.79828741947689414023e+09,1.79828741947679114337e+09,'The cart is in.',NULL,'Add the cart.
It''s ''quoted'', and has tests.');
INSERT INTO "tasks" VALUES('tk-01MAS4GRXQQ5FA9QYJJHQDEB6V','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',2,NULL,'Price in €','Shop','/srv/shop','submitted',0,0,'as-01MAS4GT7TRXGFXY0V9GT3Q6SK','operator','op-01MAS4GRXN9DTJ4WAM3GPZFR90',1.79828741829518222805e+09,1.79828742151561903951e+09,NULL,NULL,NULL,'Price in €.
It''s ''quoted'', and has tests.');
INSERT INTO "tasks" VALUES('tk-01MAS4GRXZ91XP8Y22FH07NM80','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',3,NULL,'Round the total','Shop','/srv/shop','in_progress',0,0,'as-01MAS4GV4SMF0308YN9Z3JAHSJ','operator','op-01MAS4GRXXNWH9EA81Y3NNAQXA',1.79828741830356049532e+09,1.79828742057636404034e+09,NULL,NULL,NULL,'Round the total.
It''s ''quoted'', and has tests.');
INSERT INTO "tasks" VALUES('tk-01MAS4GRY70FK56VZBC5TKS34A','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',4,NULL,'Drop the fax','Shop','/srv/shop','canceled',0,0,NULL,'operator','op-01MAS4GRY5ZHD23505AJC9HJBA',1.79828741831124854083e+09,1.79828741833201336862e+09,1.79828741833192920678e+09,'No one has one.',NULL,'Drop the fax.
It''s ''quoted'', and has tests.');
INSERT INTO "tasks" VALUES('tk-01MAS4GRYF7BF2R8FAKMMTYBNZ','rn-01MAS4GRXDN8X4053Y4QAF8AJ4',5,NULL,'Ship it',NULL,'/srv/shop','open',2,0,NULL,'operator','op-01MAS4GRYDAE26334TAHRJTZYP',1.7982874183190412521e+09,1.7982874183190412521e+09,NULL,NULL,NULL,'');
CREATE TABLE trusted_workspaces (
    project TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "trusted_workspaces" VALUES('/srv/shop','2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117',1.79828741817391824725e+09);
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
    last_check TEXT
);
INSERT INTO "worktrees" VALUES('wt-01MAS4GS05QEVSG8VQ3DCWWAWR','/srv/shop','worker-1','/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-1','work','rostra/worker-1','900220c3ab9aab57867ae3816dbe368169f5069b','main',20000,1.79828741837455224989e+09,'mb-01MAS4GS06T6EBQE0VHMYS1XBF','ready',1.79828741840694499012e+09,'[]',NULL,'[]',NULL,0.0,0.0,0,'rn-01MAS4GRXDN8X4053Y4QAF8AJ4','tk-01MAS4GRXE3XNMJYH6EBHYQHCM',0,'f8524e65ff5b5173f06c8a23277a79db1ebc1fe1','f8524e65ff5b5173f06c8a23277a79db1ebc1fe1','f8524e65ff5b5173f06c8a23277a79db1ebc1fe1','{"verdict":"passed","tree":"3387dcd87dcf612df74e4c88c201c7f205a176e2","target_commit":"900220c3ab9aab57867ae3816dbe368169f5069b","command":"echo checked","at":1798287419.3130934,"output":"checked\n"}');
INSERT INTO "worktrees" VALUES('wt-01MAS4GT7SSZEACFV9JA0G7M7B','/srv/shop','worker-2','/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-2','work','rostra/worker-2','f8524e65ff5b5173f06c8a23277a79db1ebc1fe1','main',20010,1.7982874196418290138e+09,'mb-01MAS4GT7TRXGFXY0V9GT3Q6SJ','ready',1.79828741968282675742e+09,'[]',NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MAS4GRXDN8X4053Y4QAF8AJ4','tk-01MAS4GRXQQ5FA9QYJJHQDEB6V',1,'5cab0f56096e6bb4627d600192adc7e6b0c5638b',NULL,NULL,NULL);
INSERT INTO "worktrees" VALUES('wt-01MAS4GV4R1WSNKN0RNHMX0EWS','/srv/shop','worker-3','/srv/home/.local/state/rostra/store-files/worktrees/repo-c79d/worker-3','work','rostra/worker-3','f8524e65ff5b5173f06c8a23277a79db1ebc1fe1','main',20020,1.79828742056944108004e+09,'mb-01MAS4GV4SMF0308YN9Z3JAHSH','ready',1.79828742063973903656e+09,'[]',NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MAS4GRXDN8X4053Y4QAF8AJ4','tk-01MAS4GRXZ91XP8Y22FH07NM80',1,NULL,NULL,NULL,NULL);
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('mail',3);
INSERT INTO "sqlite_sequence" VALUES('receipts',28);
INSERT INTO "sqlite_sequence" VALUES('events',64);
COMMIT;
PRAGMA user_version = 2;
