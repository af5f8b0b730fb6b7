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
INSERT INTO "account_moves" VALUES('mb-01MB00DQV43WTKMZWYWA3X6909','personal',1);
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
INSERT INTO "activities" VALUES('mb-01MB00DQV43WTKMZWYWA3X6909','tool_call','Bash: pytest -q');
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
INSERT INTO "assignments" VALUES('as-01MB00DN0RYCQJCMTJ3130HKBW','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','tk-01MB00DMS3EGCH112H8STSJ0X4','mb-01MB00DN0RYCQJCMTJ3130HKBV','worker-1','worker','work',NULL,NULL,'op-01MB00DMXYCGC2KDGG3THSMVKW','/srv/shop','closed','All done.',NULL,0,0,1,1.79851800271241307263e+09,1.79851800433880138398e+09,'wt-01MB00DN0699WCE088V9WZ0N8B',0.0);
INSERT INTO "assignments" VALUES('as-01MB00DPT0GYKYET9NHKN12MCX','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','tk-01MB00DMSVPBC1V90Y9F8DB93Y','mb-01MB00DPT0GYKYET9NHKN12MCW','worker-2','worker','work',NULL,NULL,'op-01MB00DPRQ6F3CJ5F5Q1YR3715','/srv/shop','submitted','All done.',NULL,0,0,0,1.79851800454421353338e+09,1.79851800669889020918e+09,'wt-01MB00DPSMYVG854RJHX9GWKWW',0.0);
INSERT INTO "assignments" VALUES('as-01MB00DQV43WTKMZWYWA3X690A','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','tk-01MB00DMTDTB713T0MEK102ZDD','mb-01MB00DQV43WTKMZWYWA3X6909','worker-3','worker','work',NULL,NULL,'op-01MB00DQQXG0Z0X3XFFTJY8JNP','/srv/shop','working',NULL,NULL,0,0,0,1.79851800560460615158e+09,1.79851800653439426423e+09,'wt-01MB00DQTRKWV6ZVGKS34DSAKK',0.0);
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
INSERT INTO "checkpoints" VALUES('wt-01MB00DN0699WCE088V9WZ0N8B',0,'start',1.7985180028482291698e+09,'51d3dab17dbc9304a4ecb289a59ae1718a2a98bf','95a2dd88c2cf88d02892bc474240fda5f71a16e9',NULL,NULL,NULL,NULL);
INSERT INTO "checkpoints" VALUES('wt-01MB00DPSMYVG854RJHX9GWKWW',0,'start',1.79851800464153242114e+09,'febbab96ac3acd1bff8c96da6768d0ee5a6573a1','3387dcd87dcf612df74e4c88c201c7f205a176e2',NULL,NULL,NULL,NULL);
INSERT INTO "checkpoints" VALUES('wt-01MB00DQTRKWV6ZVGKS34DSAKK',0,'start',1.79851800571892094611e+09,'5dc264ae28139c0ab48f13c59798136db4fa39b8','3387dcd87dcf612df74e4c88c201c7f205a176e2',NULL,NULL,NULL,NULL);
INSERT INTO "checkpoints" VALUES('wt-01MB00DPSMYVG854RJHX9GWKWW',1,'edits',1.7985180079657423496e+09,'17f4a61be59504138385289176b938704b2bc0fe','03db528f2a033d379d9b01a846cf43f27693ce24','febbab96ac3acd1bff8c96da6768d0ee5a6573a1',NULL,NULL,NULL);
INSERT INTO "checkpoints" VALUES('wt-01MB00DQTRKWV6ZVGKS34DSAKK',1,'edits',1.79851800810940527916e+09,'0d0c0a1834ece9f749ea91a013155cb56e9f9101','0082b510d2083f656d97bb434af8129e028c45e0','5dc264ae28139c0ab48f13c59798136db4fa39b8',NULL,NULL,NULL);
INSERT INTO "checkpoints" VALUES('wt-01MB00DQTRKWV6ZVGKS34DSAKK',2,'turn',1.79851800926508331298e+09,'e86102a5094f9e249ea586c0bcde66c07d8b119a','0082b510d2083f656d97bb434af8129e028c45e0','0d0c0a1834ece9f749ea91a013155cb56e9f9101','Round the total.',NULL,NULL);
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
INSERT INTO "conflicts" VALUES('wt-01MB00DPSMYVG854RJHX9GWKWW+wt-01MB00DQTRKWV6ZVGKS34DSAKK','/srv/shop','worker-2','worker-3','["wt-01MB00DPSMYVG854RJHX9GWKWW","wt-01MB00DQTRKWV6ZVGKS34DSAKK"]','["mb-01MB00DPT0GYKYET9NHKN12MCW","mb-01MB00DQV43WTKMZWYWA3X6909"]','["tk-01MB00DMSVPBC1V90Y9F8DB93Y","tk-01MB00DMTDTB713T0MEK102ZDD"]',0,'["price.py"]',1.79851800698737382885e+09);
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
INSERT INTO "drives" VALUES('rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','/srv/shop','/srv/tmp/tmux-0/default','off',1.79851800879587721826e+09,1.79851800879587721826e+09,'standin','worker',1,'[{"reason_code":"run_stopped","message":"The run has stopped.","task_id":null,"member_id":null,"verb":"run recover","arguments":{},"since":1798518009.2515028,"clears_at":null,"key":""}]');
CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    run_id TEXT,
    member_id TEXT,
    task_id TEXT,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1.79851800217267823222e+09,'config.trusted',NULL,NULL,NULL,'{"digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117"}');
INSERT INTO "events" VALUES(2,1.79851800232046365743e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"personal"}');
INSERT INTO "events" VALUES(3,1.79851800237244772908e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"personal","was":"default"}');
INSERT INTO "events" VALUES(4,1.79851800239590191841e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"work"}');
INSERT INTO "events" VALUES(5,1.79851800243481445319e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"work","was":"personal"}');
INSERT INTO "events" VALUES(6,1.79851800246736335748e+09,'run.started','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',NULL,NULL,'{"project":"/srv/shop","target":"main"}');
INSERT INTO "events" VALUES(7,1.79851800248022198683e+09,'task.created','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',NULL,'tk-01MB00DMS3EGCH112H8STSJ0X4','{"number":1,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(8,1.79851800249227023126e+09,'task.created','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',NULL,'tk-01MB00DMSVPBC1V90Y9F8DB93Y','{"number":2,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(9,1.79851800250995898242e+09,'task.created','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',NULL,'tk-01MB00DMTDTB713T0MEK102ZDD','{"number":3,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(10,1.7985180025232954025e+09,'task.created','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',NULL,'tk-01MB00DMTT8Q58P4CJ4J502K60','{"number":4,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(11,1.79851800253498840336e+09,'task.created','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',NULL,'tk-01MB00DMV6Z6MKKFMYH3MKY0BT','{"number":5,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(12,1.79851800255687499039e+09,'task.canceled','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',NULL,'tk-01MB00DMTT8Q58P4CJ4J502K60','{"number":4,"state":"canceled","caller":"operator","assignment_id":null}');
INSERT INTO "events" VALUES(13,1.79851800274551606182e+09,'assignment.created','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DN0RYCQJCMTJ3130HKBV','tk-01MB00DMS3EGCH112H8STSJ0X4','{"assignment_id":"as-01MB00DN0RYCQJCMTJ3130HKBW","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(14,1.79851800274598169326e+09,'task.claimed','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DN0RYCQJCMTJ3130HKBV','tk-01MB00DMS3EGCH112H8STSJ0X4','{"number":1,"state":"in_progress","caller":"operator","assignment_id":"as-01MB00DN0RYCQJCMTJ3130HKBW"}');
INSERT INTO "events" VALUES(15,1.7985180027500584126e+09,'member.created','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DN0RYCQJCMTJ3130HKBV','tk-01MB00DMS3EGCH112H8STSJ0X4','{"name":"worker-1","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(16,1.79851800282046055796e+09,'worktree.created',NULL,'mb-01MB00DN0RYCQJCMTJ3130HKBV',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-1","branch":"rostra/worker-1"}');
INSERT INTO "events" VALUES(17,1.79851800292624068263e+09,'prompt.waiting','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DN0RYCQJCMTJ3130HKBV',NULL,'{"item_id":"in-01MB00DN7DBHC0H09ZWK6RPS6E","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(18,1.79851800370695543286e+09,'member.state','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DN0RYCQJCMTJ3130HKBV','tk-01MB00DMS3EGCH112H8STSJ0X4','{"name":"worker-1","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(19,1.79851800370927286144e+09,'assignment.started','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DN0RYCQJCMTJ3130HKBV','tk-01MB00DMS3EGCH112H8STSJ0X4','{"assignment_id":"as-01MB00DN0RYCQJCMTJ3130HKBW","state":"working"}');
INSERT INTO "events" VALUES(20,1.79851800398707747461e+09,'assignment.submitted','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DN0RYCQJCMTJ3130HKBV','tk-01MB00DMS3EGCH112H8STSJ0X4','{"assignment_id":"as-01MB00DN0RYCQJCMTJ3130HKBW","state":"submitted","result":"13f4b2c4ad4671333ce182f915aca270c6b75c65"}');
INSERT INTO "events" VALUES(21,1.79851800398745656018e+09,'task.submitted','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DN0RYCQJCMTJ3130HKBV','tk-01MB00DMS3EGCH112H8STSJ0X4','{"number":1,"state":"submitted","caller":"mb-01MB00DN0RYCQJCMTJ3130HKBV","assignment_id":"as-01MB00DN0RYCQJCMTJ3130HKBW"}');
INSERT INTO "events" VALUES(22,1.7985180039877550602e+09,'mail.sent','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',NULL,NULL,'{"sender":"worker-1","recipient":"operator"}');
INSERT INTO "events" VALUES(23,1.79851800431615972521e+09,'assignment.integrated','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DN0RYCQJCMTJ3130HKBV','tk-01MB00DMS3EGCH112H8STSJ0X4','{"integrated_commit":"13f4b2c4ad4671333ce182f915aca270c6b75c65","assignment_id":"as-01MB00DN0RYCQJCMTJ3130HKBW","state":"submitted"}');
INSERT INTO "events" VALUES(24,1.79851800433916521075e+09,'assignment.closed','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DN0RYCQJCMTJ3130HKBV','tk-01MB00DMS3EGCH112H8STSJ0X4','{"assignment_id":"as-01MB00DN0RYCQJCMTJ3130HKBW","state":"closed"}');
INSERT INTO "events" VALUES(25,1.79851800434001493451e+09,'task.closed','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',NULL,'tk-01MB00DMS3EGCH112H8STSJ0X4','{"number":1,"state":"closed","caller":"operator","assignment_id":"as-01MB00DN0RYCQJCMTJ3130HKBW"}');
INSERT INTO "events" VALUES(26,1.79851800446065616606e+09,'member.state','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DN0RYCQJCMTJ3130HKBV','tk-01MB00DMS3EGCH112H8STSJ0X4','{"name":"worker-1","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(27,1.79851800455577301982e+09,'assignment.created','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DPT0GYKYET9NHKN12MCW','tk-01MB00DMSVPBC1V90Y9F8DB93Y','{"assignment_id":"as-01MB00DPT0GYKYET9NHKN12MCX","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(28,1.79851800455610632894e+09,'task.claimed','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DPT0GYKYET9NHKN12MCW','tk-01MB00DMSVPBC1V90Y9F8DB93Y','{"number":2,"state":"in_progress","caller":"operator","assignment_id":"as-01MB00DPT0GYKYET9NHKN12MCX"}');
INSERT INTO "events" VALUES(29,1.79851800455822777745e+09,'member.created','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DPT0GYKYET9NHKN12MCW','tk-01MB00DMSVPBC1V90Y9F8DB93Y','{"name":"worker-2","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(30,1.79851800462310886389e+09,'worktree.created',NULL,'mb-01MB00DPT0GYKYET9NHKN12MCW',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-2","branch":"rostra/worker-2"}');
INSERT INTO "events" VALUES(31,1.79851800470226311679e+09,'prompt.waiting','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DPT0GYKYET9NHKN12MCW',NULL,'{"item_id":"in-01MB00DPYX7C379CEFKPV51ZTF","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(32,1798518005.46196,'member.state','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DPT0GYKYET9NHKN12MCW','tk-01MB00DMSVPBC1V90Y9F8DB93Y','{"name":"worker-2","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(33,1.79851800547136712066e+09,'assignment.started','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DPT0GYKYET9NHKN12MCW','tk-01MB00DMSVPBC1V90Y9F8DB93Y','{"assignment_id":"as-01MB00DPT0GYKYET9NHKN12MCX","state":"working"}');
INSERT INTO "events" VALUES(34,1.79851800563769078254e+09,'assignment.created','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DQV43WTKMZWYWA3X6909','tk-01MB00DMTDTB713T0MEK102ZDD','{"assignment_id":"as-01MB00DQV43WTKMZWYWA3X690A","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(35,1.79851800563807177543e+09,'task.claimed','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DQV43WTKMZWYWA3X6909','tk-01MB00DMTDTB713T0MEK102ZDD','{"number":3,"state":"in_progress","caller":"operator","assignment_id":"as-01MB00DQV43WTKMZWYWA3X690A"}');
INSERT INTO "events" VALUES(36,1.79851800564488554005e+09,'member.created','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DQV43WTKMZWYWA3X6909','tk-01MB00DMTDTB713T0MEK102ZDD','{"name":"worker-3","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(37,1.79851800570774698253e+09,'worktree.created',NULL,'mb-01MB00DQV43WTKMZWYWA3X6909',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-3","branch":"rostra/worker-3"}');
INSERT INTO "events" VALUES(38,1.79851800577359604831e+09,'prompt.waiting','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DQV43WTKMZWYWA3X6909',NULL,'{"item_id":"in-01MB00DR0CBN84NZ2ASCZA1HTX","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(39,1.79851800653064250942e+09,'member.state','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DQV43WTKMZWYWA3X6909','tk-01MB00DMTDTB713T0MEK102ZDD','{"name":"worker-3","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(40,1.79851800653476023676e+09,'assignment.started','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DQV43WTKMZWYWA3X6909','tk-01MB00DMTDTB713T0MEK102ZDD','{"assignment_id":"as-01MB00DQV43WTKMZWYWA3X690A","state":"working"}');
INSERT INTO "events" VALUES(41,1.79851800669929313657e+09,'assignment.submitted','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DPT0GYKYET9NHKN12MCW','tk-01MB00DMSVPBC1V90Y9F8DB93Y','{"assignment_id":"as-01MB00DPT0GYKYET9NHKN12MCX","state":"submitted","result":"35de421d26619846a37f951bb3bd6fd7b5a3dee6"}');
INSERT INTO "events" VALUES(42,1.79851800670002532006e+09,'task.submitted','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DPT0GYKYET9NHKN12MCW','tk-01MB00DMSVPBC1V90Y9F8DB93Y','{"number":2,"state":"submitted","caller":"mb-01MB00DPT0GYKYET9NHKN12MCW","assignment_id":"as-01MB00DPT0GYKYET9NHKN12MCX"}');
INSERT INTO "events" VALUES(43,1.79851800670054912567e+09,'mail.sent','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',NULL,NULL,'{"sender":"worker-2","recipient":"operator"}');
INSERT INTO "events" VALUES(44,1.79851800703590750693e+09,'workspace.conflict','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',NULL,'tk-01MB00DMSVPBC1V90Y9F8DB93Y','{"one":"worker-2","other":"worker-3","paths":["price.py"]}');
INSERT INTO "events" VALUES(45,1.79851800708587813374e+09,'member.created',NULL,'mb-01MB00DS94ZQFRTQWPVKXRP65Z',NULL,'{"name":"ada","backend":"standin","role":null}');
INSERT INTO "events" VALUES(46,1.79851800777960109715e+09,'member.state',NULL,'mb-01MB00DS94ZQFRTQWPVKXRP65Z',NULL,'{"name":"ada","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(47,1.79851800780449891086e+09,'prompt.waiting',NULL,'mb-01MB00DS94ZQFRTQWPVKXRP65Z',NULL,'{"item_id":"in-01MB00DSZWRM5KF3JJHBXDG8QY","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(48,1.79851800783439564699e+09,'prompt.typing',NULL,'mb-01MB00DS94ZQFRTQWPVKXRP65Z',NULL,'{"item_id":"in-01MB00DSZWRM5KF3JJHBXDG8QY","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(49,1.79851800792199039455e+09,'prompt.sent',NULL,'mb-01MB00DS94ZQFRTQWPVKXRP65Z',NULL,'{"item_id":"in-01MB00DSZWRM5KF3JJHBXDG8QY","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(50,1.79851800795640277864e+09,'member.state',NULL,'mb-01MB00DS94ZQFRTQWPVKXRP65Z',NULL,'{"name":"ada","state":"waiting","was":"idle"}');
INSERT INTO "events" VALUES(51,1.79851800801294183732e+09,'prompt.typing','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DPT0GYKYET9NHKN12MCW',NULL,'{"item_id":"in-01MB00DPYX7C379CEFKPV51ZTF","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(52,1.79851800809765887258e+09,'prompt.sent','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DPT0GYKYET9NHKN12MCW',NULL,'{"item_id":"in-01MB00DPYX7C379CEFKPV51ZTF","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(53,1.79851800831863427158e+09,'prompt.typing','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DQV43WTKMZWYWA3X6909',NULL,'{"item_id":"in-01MB00DR0CBN84NZ2ASCZA1HTX","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(54,1.79851800843728566172e+09,'prompt.sent','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DQV43WTKMZWYWA3X6909',NULL,'{"item_id":"in-01MB00DR0CBN84NZ2ASCZA1HTX","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(55,1.79851800857686114311e+09,'prompt.waiting',NULL,'mb-01MB00DS94ZQFRTQWPVKXRP65Z',NULL,'{"item_id":"in-01MB00DTR0SPK69J6518QZ046V","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(56,1.79851800864881157873e+09,'mail.sent','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DS94ZQFRTQWPVKXRP65Z',NULL,'{"sender":"operator","recipient":"ada"}');
INSERT INTO "events" VALUES(57,1.79851800864964890482e+09,'prompt.waiting',NULL,'mb-01MB00DS94ZQFRTQWPVKXRP65Z',NULL,'{"item_id":"in-01MB00DTT9Z5XBXW9W3M793C1X","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(58,1.79851800881071972847e+09,'drive.driving','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',NULL,NULL,'{}');
INSERT INTO "events" VALUES(59,1.79851800898607015613e+09,'worktree.removed',NULL,'mb-01MB00DN0RYCQJCMTJ3130HKBV',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-1","branch":"rostra/worker-1","tip":"13f4b2c4ad4671333ce182f915aca270c6b75c65"}');
INSERT INTO "events" VALUES(60,1.7985180090225195885e+09,'run.stopping','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',NULL,NULL,'{}');
INSERT INTO "events" VALUES(61,1.79851800922945332522e+09,'member.state','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DPT0GYKYET9NHKN12MCW','tk-01MB00DMSVPBC1V90Y9F8DB93Y','{"name":"worker-2","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(62,1.79851800924053025244e+09,'member.state','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DQV43WTKMZWYWA3X6909','tk-01MB00DMTDTB713T0MEK102ZDD','{"name":"worker-3","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(63,1.79851800924720215801e+09,'member.state',NULL,'mb-01MB00DS94ZQFRTQWPVKXRP65Z',NULL,'{"name":"ada","state":"exited","was":"waiting"}');
INSERT INTO "events" VALUES(64,1.79851800924844574926e+09,'run.stopped','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',NULL,NULL,'{}');
INSERT INTO "events" VALUES(65,1.7985180092567617893e+09,'drive.attempt','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',NULL,'tk-01MB00DMTDTB713T0MEK102ZDD','{"cause":"idle","attempt":1}');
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
INSERT INTO "forge_repositories" VALUES('/srv/shop','rp-01MB00DVDDN6E100Z3BWS6YJ61','{"kind":"gitea","host":"https://git.example.invalid","owner":"owner","name":"shop"}','me',3,1.79851800926141214371e+09,0.0,0,0.0,NULL);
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
INSERT INTO "hosts" VALUES('box','me@box.invalid','rostra',NULL,NULL,1.79851800925150275226e+09,NULL,'[{"id":"mb-01MB00DS94ZQFRTQWPVKXRP65Z","name":"ada","backend":"standin","origin":"spawned","state":"waiting","state_since":1798518007.956311,"reason":"a dialog is open","freshness":"CACHED","pane_id":"%2","session_id":null,"project":"/srv/shop","cwd":"/srv/shop","branch":"main","account":null,"role":null,"task_id":null,"permissions":"workspace-write","host":null,"cpu_pct":2.0,"memory_bytes":11653120,"tokens":null,"context_pct":null,"limited_until":null,"dialog_id":"dg-cfdddacd5a","exit_code":null,"unseen":false,"queued":2,"held_because":"dialog_open"}]');
CREATE TABLE inspections (
    id TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    files TEXT NOT NULL,
    globs TEXT NOT NULL,
    held TEXT NOT NULL,
    held_digest TEXT NOT NULL,
    flags TEXT NOT NULL,
    released INTEGER NOT NULL
);
INSERT INTO "inspections" VALUES('as-01MB00DQV43WTKMZWYWA3X690A 0000000000000000000000000000000000000000','tk-01MB00DMTDTB713T0MEK102ZDD','["tests/a.py"]','["tests"]','["tests/a.py"]','0000000000000000000000000000000000000000000000000000000000000000','[{"reason_code":"deleted_tests","paths":["tests/a.py"],"message":"It deletes tests in tests/a.py."}]',0);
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
, failure TEXT);
INSERT INTO "integrations" VALUES('ig-01MB00DPBGV6GKC2ZXX2GRGZ4N','/srv/shop','as-01MB00DN0RYCQJCMTJ3130HKBW','tk-01MB00DMS3EGCH112H8STSJ0X4','op-01MB00DPAFP1BGT3DXE2WSYJ8Y','13f4b2c4ad4671333ce182f915aca270c6b75c65','main','rebase',1.79851800408102202415e+09,'done','c494bb8f30b687b73197424d3247e2afa28ab0a3','13f4b2c4ad4671333ce182f915aca270c6b75c65','/srv/shop',1,'integrated',NULL,'["cart.py"]','checked
',1.79851800431581711767e+09,'wt-01MB00DN0699WCE088V9WZ0N8B',NULL);
CREATE TABLE issue_links (
    subject_id TEXT PRIMARY KEY,
    repository TEXT NOT NULL,
    number INTEGER NOT NULL
);
INSERT INTO "issue_links" VALUES('tk-01MB00DMTDTB713T0MEK102ZDD','https://git.example.invalid/owner/shop',7);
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
INSERT INTO "items" VALUES('in-01MB00DN7DBHC0H09ZWK6RPS6E','mb-01MB00DN0RYCQJCMTJ3130HKBV','prompt','You are worker-1, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-1. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 1 (tk-01MB00DMS3EGCH112H8STSJ0X4): Add the cart

Add the cart.
It''s ''quoted'', and has tests.',1.798518002925835371e+09,NULL,NULL,'op-01MB00DMXYCGC2KDGG3THSMVKW','operator','waiting','queued_not_sent','not_running',NULL,NULL,'0','{"home":"/srv/accounts/work","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-3","session_id":"5e55","folder":null}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB00DPYX7C379CEFKPV51ZTF','mb-01MB00DPT0GYKYET9NHKN12MCW','prompt','You are worker-2, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-2. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 2 (tk-01MB00DMSVPBC1V90Y9F8DB93Y): Price in €

Price in €.
It''s ''quoted'', and has tests.',1.79851800470181369786e+09,NULL,NULL,'op-01MB00DPRQ6F3CJ5F5Q1YR3715','operator','sent','submitted_exact_tab',NULL,NULL,1.79851800803513526922e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-2","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MB00DPT0GYKYET9NHKN12MCW"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB00DR0CBN84NZ2ASCZA1HTX','mb-01MB00DQV43WTKMZWYWA3X6909','prompt','You are worker-3, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-3. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 3 (tk-01MB00DMTDTB713T0MEK102ZDD): Round the total

Round the total.
It''s ''quoted'', and has tests.',1.7985180057724909782e+09,NULL,NULL,'op-01MB00DQQXG0Z0X3XFFTJY8JNP','operator','sent','submitted_exact_tab',NULL,NULL,1.79851800835861968998e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-3","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MB00DQV43WTKMZWYWA3X6909"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB00DSZWRM5KF3JJHBXDG8QY','mb-01MB00DS94ZQFRTQWPVKXRP65Z','prompt','LAB:ask=make',1.79851800780415678028e+09,1.79860440780415678022e+09,NULL,'op-01MB00DSZS4V0M1Z9NYCTFYF3G','operator','sent','submitted_exact_tab',NULL,NULL,1.79851800786660099033e+09,NULL,'{"home":"/srv/home","cwd":"/srv/shop","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MB00DS94ZQFRTQWPVKXRP65Z"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB00DTR0SPK69J6518QZ046V','mb-01MB00DS94ZQFRTQWPVKXRP65Z','prompt','Then tidy up.',1.79851800857636570933e+09,1.79860440857636570926e+09,NULL,'op-01MB00DTMEQR746YE5EEQKA15A','operator','waiting','queued_not_sent','dialog_open',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB00DTT9Z5XBXW9W3M793C1X','mb-01MB00DS94ZQFRTQWPVKXRP65Z','notice','Rostra: you have new mail. Read it with the rostra `inbox` tool (or `rostra inbox`), then `inbox_ack` it.',1.79851800864937710761e+09,NULL,'rostra:mail','op-01MB00DTRSF05FMPD79CYTH3ZZ','operator','waiting','queued_not_sent',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE launch_choices (
    project TEXT NOT NULL,
    at REAL NOT NULL,
    coding_agent TEXT NOT NULL,
    model TEXT,
    permissions TEXT NOT NULL,
    worktree INTEGER NOT NULL,
    account TEXT
);
INSERT INTO "launch_choices" VALUES('/srv/shop',1.79851800778269624702e+09,'standin',NULL,'workspace-write',0,NULL);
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
INSERT INTO "mail" VALUES(1,1.79851800398768401148e+09,'rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DN0RYCQJCMTJ3130HKBV','worker-1','operator','worker-1 finished task 1 (tk-01MB00DMS3EGCH112H8STSJ0X4, assignment as-01MB00DN0RYCQJCMTJ3130HKBW): Add the cart
Next: `workspace integrate` the assignment as-01MB00DN0RYCQJCMTJ3130HKBW and `task close` the task, or `task reopen` it.

All done.','op-01MB00DP6DYA8R0GTYJVADVDRF','acknowledged','tk-01MB00DMS3EGCH112H8STSJ0X4');
INSERT INTO "mail" VALUES(2,1.79851800670043349269e+09,'rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DPT0GYKYET9NHKN12MCW','worker-2','operator','worker-2 finished task 2 (tk-01MB00DMSVPBC1V90Y9F8DB93Y, assignment as-01MB00DPT0GYKYET9NHKN12MCX): Price in €
Next: `workspace integrate` the assignment as-01MB00DPT0GYKYET9NHKN12MCX and `task close` the task, or `task reopen` it.

All done.','op-01MB00DRVYPBNX5C8S4PDANMRP','read','tk-01MB00DMSVPBC1V90Y9F8DB93Y');
INSERT INTO "mail" VALUES(3,1.79851800864853072171e+09,'rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','operator','operator','mb-01MB00DS94ZQFRTQWPVKXRP65Z','The schema has landed.','op-01MB00DTRSF05FMPD79CYTH3ZZ','announced',NULL);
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
INSERT INTO "member_sessions" VALUES('mb-01MB00DQV43WTKMZWYWA3X6909','worker-3','standin','5e55','/srv/accounts/work','/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-3','/srv/shop','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','tk-01MB00DMTDTB713T0MEK102ZDD',1.79851800560455918308e+09);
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
INSERT INTO "members" VALUES('mb-01MB00DN0RYCQJCMTJ3130HKBV','worker-1','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-1','/srv/home',0.0,1.79851800271228122714e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20000","ROSTRA_ASSIGNMENT":"as-01MB00DN0RYCQJCMTJ3130HKBW","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB00DN0RYCQJCMTJ3130HKBV/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB00DN0RYCQJCMTJ3130HKBV/no-push.gitconfig''"}','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','worker','tk-01MB00DMS3EGCH112H8STSJ0X4',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','46-1798518002','%0',47,52,19952,1,-15,1.79851800444915771483e+09,'exited',1.79851800446049737928e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,NULL,NULL,1.79851800446049737928e+09,NULL,NULL,'[]');
INSERT INTO "members" VALUES('mb-01MB00DPT0GYKYET9NHKN12MCW','worker-2','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-2','/srv/home',0.0,1.79851800454415965083e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20010","ROSTRA_ASSIGNMENT":"as-01MB00DPT0GYKYET9NHKN12MCX","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB00DPT0GYKYET9NHKN12MCW/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB00DPT0GYKYET9NHKN12MCW/no-push.gitconfig''"}','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','worker','tk-01MB00DMSVPBC1V90Y9F8DB93Y',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','176-1798518004','%0',177,182,20125,1,-15,1.79851800922052717209e+09,'exited',1.79851800922930121426e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'rostra/worker-2',NULL,1.79851800922930121426e+09,NULL,NULL,'[]');
INSERT INTO "members" VALUES('mb-01MB00DQV43WTKMZWYWA3X6909','worker-3','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-3','/srv/home',0.0,1.79851800560455918308e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20020","ROSTRA_ASSIGNMENT":"as-01MB00DQV43WTKMZWYWA3X690A","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB00DQV43WTKMZWYWA3X6909/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB00DQV43WTKMZWYWA3X6909/no-push.gitconfig''"}','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','worker','tk-01MB00DMTDTB713T0MEK102ZDD',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','176-1798518004','%1',214,219,20230,1,-15,1.79851800923233938215e+09,'exited',1.79851800924047303198e+09,'stopped','unknown','not_running','{"question":"Allow make?","options":["Yes","No"],"selected":null}',NULL,NULL,0,0,0,'rostra/worker-3','{"tokens":1200,"context_pct":0.6,"quota":{"windows":[{"minutes":300,"used_pct":42.5,"resets_at":1798521609.2515028}],"at":1798518009.2515028},"refused":null,"cursor":null}',1.79851800924047303198e+09,'{"at":1798518009.2515028,"cpu_seconds":1.5,"cpu_pct":2.0,"memory_bytes":1048576}',NULL,'[]');
INSERT INTO "members" VALUES('mb-01MB00DS94ZQFRTQWPVKXRP65Z','ada','standin','spawned','/srv/shop','/srv/shop','/srv/home',0.0,1.79851800707614088055e+09,1,'workspace-write',NULL,'{}',NULL,NULL,NULL,NULL,'[]',NULL,0,1,'/srv/tmp/tmux-0/default','176-1798518004','%2',313,318,20359,1,-15,1.79851800924159622194e+09,'exited',1.79851800924706149101e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'main',NULL,1.79851800924706149101e+09,NULL,NULL,'[]');
CREATE TABLE notified (
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    since REAL NOT NULL,
    PRIMARY KEY (subject, kind, detail)
);
INSERT INTO "notified" VALUES('mb-01MB00DS94ZQFRTQWPVKXRP65Z','waiting','dg-cfdddacd5a',1.79851800795631098749e+09);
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
INSERT INTO "pull_requests" VALUES('pr-01MB00DVDE8NH1EHA9T0QAQ6QY','rp-01MB00DVDDN6E100Z3BWS6YJ61','wt-01MB00DQTRKWV6ZVGKS34DSAKK',8,'closed','1111111111111111111111111111111111111111','1111111111111111111111111111111111111111',NULL,'{"number":8,"url":"https://git.example.invalid/owner/shop/pulls/8","title":"Round the total","body":"Closes #7","state":"closed","draft":false,"head":"1111111111111111111111111111111111111111","head_branch":"rostra/worker-3","head_repository":"owner/shop","base_branch":"main","mergeable":true,"blocked":false,"merge_commit":null,"checks":[{"name":"tests","state":"failed","description":"2 failed","url":"","job_id":null}],"reviews":[{"author":"reviewer","state":"changes_requested"}],"comments":[{"id":"c1","author":"reviewer","body":"Round up.","path":"price.py","line":1,"standing":"writer"}],"stamp":{"pull":"","checks":""}}','[]',1.79851800926207137107e+09,1,0.0,1,'["c1"]','[]',NULL,NULL);
CREATE TABLE pushes (
    worktree_id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    remote TEXT NOT NULL,
    branch TEXT NOT NULL,
    pushed TEXT,
    pushing TEXT,
    theirs TEXT
);
INSERT INTO "pushes" VALUES('wt-01MB00DQTRKWV6ZVGKS34DSAKK','/srv/shop','origin','rostra/worker-3','1111111111111111111111111111111111111111',NULL,NULL);
CREATE TABLE questions (
    id TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    assignment_id TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    text TEXT NOT NULL,
    asked_at REAL NOT NULL,
    answer TEXT
);
INSERT INTO "questions" VALUES('qu-1','tk-01MB00DMTDTB713T0MEK102ZDD','as-01MB00DQV43WTKMZWYWA3X690A',0,'Tabs or spaces?',1.79851800925845408439e+09,'Spaces.');
CREATE TABLE quota_samples (
    backend TEXT NOT NULL,
    home TEXT NOT NULL,
    at REAL NOT NULL,
    windows TEXT NOT NULL,
    limited INTEGER NOT NULL,
    limited_until REAL,
    PRIMARY KEY (backend, home, limited, at)
);
INSERT INTO "quota_samples" VALUES('claude','/srv/accounts/work',1.79851800925150275226e+09,'[{"minutes":300,"used_pct":42.5,"resets_at":1798521609.2515028}]',0,NULL);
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
INSERT INTO "race_entries" VALUES('wt-01MB00DQTRKWV6ZVGKS34DSAKK','/srv/shop','totals','Round the total.','standin','m1',2,0);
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
INSERT INTO "receipts" VALUES(1,'op-01MB00DMEWGRPN5887ES2HXJTK',1.79851800214087748528e+09,'config trust','operator','rostra config trust --execute','e446b4ef9afa94b9ecaf18ee32e321edae3740093b17f6760308514534e88df8','done',0,'{"schema":"rostra.config-trust.v1","status":"ok","reason_code":"workspace_trusted","next_action":"none","message":"Trusted [workspace] in /srv/shop/rostra.toml. `setup` and `validate` run as you, and `validate` runs what agents wrote, outside their sandbox.","file":"/srv/shop/rostra.toml","digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117","trusted":true,"text":"[workspace]\nvalidate = \"echo checked\"","operation_id":"op-01MB00DMEWGRPN5887ES2HXJTK"}');
INSERT INTO "receipts" VALUES(2,'op-01MB00DMGVSTBFEZ91EG5CS5Z1',1.79851800220387530331e+09,'auth save','operator','rostra auth save personal --home ''<home>'' --execute','c25b59fa5de0420bfaf59a7f02b0d4fb8b1fe36edf13f0e52d3fb677636f7595','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved personal. Choose it with `rostra auth use personal --coding-agent claude -x`.","backend":"claude","label":"personal","logged_in":true,"operation_id":"op-01MB00DMGVSTBFEZ91EG5CS5Z1"}');
INSERT INTO "receipts" VALUES(3,'op-01MB00DMNBM4TAEE4ZFMS1R740',1.79851800234729099266e+09,'auth use','operator','rostra auth use personal --execute','3f4ded989fa8042e13904a68a9d0f16d3517d957a0639b93619e0a3b86648839','done',0,'{"schema":"rostra.auth-use.v1","status":"warning","reason_code":"account_selected","next_action":"none","message":"New launches of claude use personal (capacity unknown). ANTHROPIC_AUTH_TOKEN is set, and claude prefers it to the login of any account. Unset it to use the account.","backend":"claude","selected":"personal","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"default","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"warnings":["account_overridden"],"operation_id":"op-01MB00DMNBM4TAEE4ZFMS1R740"}');
INSERT INTO "receipts" VALUES(4,'op-01MB00DMPQEYWP1AHW0S22PF08',1798518002.39193,'auth save','operator','rostra auth save work --home ''<home>'' --execute','c4c5b1b9135d676e8a58d963b97fc62cd796b5c401b460d70750adf63665aaa6','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved work. Choose it with `rostra auth use work --coding-agent claude -x`.","backend":"claude","label":"work","logged_in":true,"operation_id":"op-01MB00DMPQEYWP1AHW0S22PF08"}');
INSERT INTO "receipts" VALUES(5,'op-01MB00DMQ0YE9F37WPHF80NBAZ',1.79851800241165900228e+09,'auth use','operator','rostra auth use work --execute','7c2147bb37fc3f9f8224d681a43d2872e4a78d6f91bd886f43aea107ae41a4d7','done',0,'{"schema":"rostra.auth-use.v1","status":"warning","reason_code":"account_selected","next_action":"none","message":"New launches of claude use work (capacity unknown). ANTHROPIC_AUTH_TOKEN is set, and claude prefers it to the login of any account. Unset it to use the account.","backend":"claude","selected":"work","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"personal","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"warnings":["account_overridden"],"operation_id":"op-01MB00DMQ0YE9F37WPHF80NBAZ"}');
INSERT INTO "receipts" VALUES(6,'op-01MB00DMRW2XF3M2VKHD2Y1DSM',1.79851800246095132828e+09,'task create','operator','rostra task create ''Add the cart'' --description ''<description>'' --group Shop --execute','1e76c0272679b5c4d1f9e7dcb6e82fc4f7c890db1eb41eeccf9a9dbf9795e815','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 1 (tk-01MB00DMS3EGCH112H8STSJ0X4).","task_id":"tk-01MB00DMS3EGCH112H8STSJ0X4","number":1,"state":"open","run_id":"rn-01MB00DMS1GQ6QSYZ3BKSSGKTP","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB00DMRW2XF3M2VKHD2Y1DSM"}');
INSERT INTO "receipts" VALUES(7,'op-01MB00DMSP1VJPNR974QVTMDSH',1.79851800248696112633e+09,'task create','operator','rostra task create ''Price in €'' --description ''<description>'' --group Shop --execute','9da9accb2c00d18b42af4a40437d6376a2479575a9d52bee883a69df9c8ca6d2','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 2 (tk-01MB00DMSVPBC1V90Y9F8DB93Y).","task_id":"tk-01MB00DMSVPBC1V90Y9F8DB93Y","number":2,"state":"open","run_id":"rn-01MB00DMS1GQ6QSYZ3BKSSGKTP","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB00DMSP1VJPNR974QVTMDSH"}');
INSERT INTO "receipts" VALUES(8,'op-01MB00DMT8A6M7MA57WCJX8TJD',1.79851800250495028497e+09,'task create','operator','rostra task create ''Round the total'' --description ''<description>'' --group Shop --execute','13462443470ac30c2e00cf676f279e3b9de0dcc0691228ead025217b1fc40f19','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 3 (tk-01MB00DMTDTB713T0MEK102ZDD).","task_id":"tk-01MB00DMTDTB713T0MEK102ZDD","number":3,"state":"open","run_id":"rn-01MB00DMS1GQ6QSYZ3BKSSGKTP","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB00DMT8A6M7MA57WCJX8TJD"}');
INSERT INTO "receipts" VALUES(9,'op-01MB00DMTRP5CCR9Z2X1JNNC6A',1.79851800252125787731e+09,'task create','operator','rostra task create ''Drop the fax'' --description ''<description>'' --group Shop --execute','c7c87c3bf813faaf54cf7590756b77d9295d53e7448dad2f13fa2318c476d0b6','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 4 (tk-01MB00DMTT8Q58P4CJ4J502K60).","task_id":"tk-01MB00DMTT8Q58P4CJ4J502K60","number":4,"state":"open","run_id":"rn-01MB00DMS1GQ6QSYZ3BKSSGKTP","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB00DMTRP5CCR9Z2X1JNNC6A"}');
INSERT INTO "receipts" VALUES(10,'op-01MB00DMV3CR7Q7WMEMPBCB468',1.79851800253240799902e+09,'task create','operator','rostra task create ''Ship it'' --after 2 --after 3 --execute','82f160b4b8d93ab759ff8dc9e5edcaa2af2d48c1065bf14d1ecedb4422a80b81','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 5 (tk-01MB00DMV6Z6MKKFMYH3MKY0BT). It waits for 2 tasks.","task_id":"tk-01MB00DMV6Z6MKKFMYH3MKY0BT","number":5,"state":"open","run_id":"rn-01MB00DMS1GQ6QSYZ3BKSSGKTP","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB00DMV3CR7Q7WMEMPBCB468"}');
INSERT INTO "receipts" VALUES(11,'op-01MB00DMVS8GMKKJFAN272E8NS',1.79851800255367422101e+09,'task cancel','operator','rostra task cancel 4 --reason ''No one has one.'' --execute','e5cd44897995587be2acd796e1492469c2b52eea3c6fb51dea27604bd134919c','done',0,'{"schema":"rostra.task-cancel.v1","status":"ok","reason_code":"task_canceled","next_action":"none","message":"Canceled task 4.","task_id":"tk-01MB00DMTT8Q58P4CJ4J502K60","number":4,"state":"canceled","run_id":"rn-01MB00DMS1GQ6QSYZ3BKSSGKTP","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB00DMVS8GMKKJFAN272E8NS"}');
INSERT INTO "receipts" VALUES(12,'op-01MB00DMXYCGC2KDGG3THSMVKW',1.79851800262294793126e+09,'spawn','operator','rostra spawn worker --task 1 --coding-agent standin --execute','cc422c823ebfcff7d6d61fecae29fcffda33abdd0841f1d9c6535d12c931a54c','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-1 on task 1 in pane %0. It is idle.","member":"worker-1","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MB00DMS3EGCH112H8STSJ0X4","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-1","branch":"rostra/worker-1","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MB00DMS1GQ6QSYZ3BKSSGKTP","assignment_id":"as-01MB00DN0RYCQJCMTJ3130HKBW","member_id":"mb-01MB00DN0RYCQJCMTJ3130HKBV","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MB00DMXYCGC2KDGG3THSMVKW"}');
INSERT INTO "receipts" VALUES(13,'op-01MB00DP0RPGPZ11GJDSVF41JX',1.79851800373679637911e+09,'workspace commit','mb-01MB00DN0RYCQJCMTJ3130HKBV','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as 13f4b2c4ad46.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-1","files":["cart.py"],"commit":"13f4b2c4ad4671333ce182f915aca270c6b75c65","committed":true,"operation_id":"op-01MB00DP0RPGPZ11GJDSVF41JX"}');
INSERT INTO "receipts" VALUES(14,'op-01MB00DP6DYA8R0GTYJVADVDRF',1.79851800391764235498e+09,'finish','mb-01MB00DN0RYCQJCMTJ3130HKBV','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 1 is submitted. There is nothing more to do.","task_id":"tk-01MB00DMS3EGCH112H8STSJ0X4","number":1,"state":"submitted","run_id":"rn-01MB00DMS1GQ6QSYZ3BKSSGKTP","assignment_id":"as-01MB00DN0RYCQJCMTJ3130HKBW","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-1","result":"13f4b2c4ad4671333ce182f915aca270c6b75c65","operation_id":"op-01MB00DP6DYA8R0GTYJVADVDRF"}');
INSERT INTO "receipts" VALUES(15,'op-01MB00DPAFP1BGT3DXE2WSYJ8Y',1.79851800404728317259e+09,'workspace integrate','operator','rostra workspace integrate --assignment as-01MB00DN0RYCQJCMTJ3130HKBW --execute','72928a47d3b6da64f6239473d517d2555a06dad9a469c64575b6921b876b16fe','done',0,'{"schema":"rostra.workspace-integrate.v1","status":"ok","reason_code":"integrated","next_action":"close_task","message":"Landed 1 file on main, now at 13f4b2c4ad46. `validate` passed.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-1","assignment_id":"as-01MB00DN0RYCQJCMTJ3130HKBW","task_id":"tk-01MB00DMS3EGCH112H8STSJ0X4","target_branch":"main","result":"13f4b2c4ad4671333ce182f915aca270c6b75c65","strategy":"rebase","integration_id":"ig-01MB00DPBGV6GKC2ZXX2GRGZ4N","before":"c494bb8f30b687b73197424d3247e2afa28ab0a3","commit":"13f4b2c4ad4671333ce182f915aca270c6b75c65","files":["cart.py"],"validated":true,"target_mutated":true,"committed":[],"commit_message":null,"stopped":[],"removed":false,"ignored":[],"operation_id":"op-01MB00DPAFP1BGT3DXE2WSYJ8Y"}');
INSERT INTO "receipts" VALUES(16,'op-01MB00DPK2T56G7A4W0X044BY8',1.79851800432287502293e+09,'task close','operator','rostra task close 1 --summary ''The cart is in.'' --execute','f78acd9ebe22565dd704e80a70d54496568eff19ca9f70f0494ef6bbc6490582','done',0,'{"schema":"rostra.task-close.v1","status":"ok","reason_code":"task_closed","next_action":"none","message":"Closed task 1.","task_id":"tk-01MB00DMS3EGCH112H8STSJ0X4","number":1,"state":"closed","run_id":"rn-01MB00DMS1GQ6QSYZ3BKSSGKTP","assignment_id":"as-01MB00DN0RYCQJCMTJ3130HKBW","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-1","result":"13f4b2c4ad4671333ce182f915aca270c6b75c65","operation_id":"op-01MB00DPK2T56G7A4W0X044BY8"}');
INSERT INTO "receipts" VALUES(17,'op-01MB00DPRQ6F3CJ5F5Q1YR3715',1.7985180045038235187e+09,'spawn','operator','rostra spawn worker --task 2 --coding-agent standin --execute','47da87f405abeeff4969e361996ddfd1b9280260f414bda7f064ed25cebd3163','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-2 on task 2 in pane %0. It is idle.","member":"worker-2","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MB00DMSVPBC1V90Y9F8DB93Y","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-2","branch":"rostra/worker-2","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MB00DMS1GQ6QSYZ3BKSSGKTP","assignment_id":"as-01MB00DPT0GYKYET9NHKN12MCX","member_id":"mb-01MB00DPT0GYKYET9NHKN12MCW","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MB00DPRQ6F3CJ5F5Q1YR3715"}');
INSERT INTO "receipts" VALUES(18,'op-01MB00DQQXG0Z0X3XFFTJY8JNP',1.79851800550211811066e+09,'spawn','operator','rostra spawn worker --task 3 --coding-agent standin --execute','1248826760d5339e9689b86ec7e68ae220fe608412df40b2528d8db8a1c00c16','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-3 on task 3 in pane %1. It is idle.","member":"worker-3","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MB00DMTDTB713T0MEK102ZDD","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-3","branch":"rostra/worker-3","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MB00DMS1GQ6QSYZ3BKSSGKTP","assignment_id":"as-01MB00DQV43WTKMZWYWA3X690A","member_id":"mb-01MB00DQV43WTKMZWYWA3X6909","state":"idle","pane_id":"%1","session_mutated":true,"operation_id":"op-01MB00DQQXG0Z0X3XFFTJY8JNP"}');
INSERT INTO "receipts" VALUES(19,'op-01MB00DRRP1B3MYHCRRDVMSWJR',1.79851800655072689054e+09,'workspace commit','mb-01MB00DPT0GYKYET9NHKN12MCW','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as 35de421d2661.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-2","files":["price.py"],"commit":"35de421d26619846a37f951bb3bd6fd7b5a3dee6","committed":true,"operation_id":"op-01MB00DRRP1B3MYHCRRDVMSWJR"}');
INSERT INTO "receipts" VALUES(20,'op-01MB00DRVYPBNX5C8S4PDANMRP',1.79851800665444707871e+09,'finish','mb-01MB00DPT0GYKYET9NHKN12MCW','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 2 is submitted. There is nothing more to do.","task_id":"tk-01MB00DMSVPBC1V90Y9F8DB93Y","number":2,"state":"submitted","run_id":"rn-01MB00DMS1GQ6QSYZ3BKSSGKTP","assignment_id":"as-01MB00DPT0GYKYET9NHKN12MCX","member":"worker-2","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-2","result":"35de421d26619846a37f951bb3bd6fd7b5a3dee6","operation_id":"op-01MB00DRVYPBNX5C8S4PDANMRP"}');
INSERT INTO "receipts" VALUES(21,'op-01MB00DS91YM477QHG87TJMWKH',1.79851800707350635531e+09,'member create','operator','rostra member create ada --coding-agent standin --execute','9199513aa997b7b98af12fabd5f080ddf116cdb683b09a33780f69a2f8f739f6','done',0,'{"schema":"rostra.member-create.v1","status":"ok","reason_code":"member_created","next_action":"observe_target","message":"Started ada in pane %2. It is idle.","name":"ada","backend":"standin","cwd":"/srv/shop","argv":["python3","-IS","/srv/agent.py"],"permissions":"workspace-write","enforced_by":"nothing: Rostra cannot limit this agent","account":null,"worktree":null,"branch":null,"base":null,"member_id":"mb-01MB00DS94ZQFRTQWPVKXRP65Z","state":"idle","pane_id":"%2","session_id":null,"item_id":null,"session_mutated":true,"operation_id":"op-01MB00DS91YM477QHG87TJMWKH"}');
INSERT INTO "receipts" VALUES(22,'op-01MB00DSZS4V0M1Z9NYCTFYF3G',1.79851800780185413358e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','16d021a6ddadddb1da6e14c2c93f0d7d7781af85f49fbfa6e1be4dcc8103299e','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"handoff_delivered_to_idle_tab","next_action":"observe_target","message":"The prompt was submitted to ada.","target":"ada","member_id":"mb-01MB00DS94ZQFRTQWPVKXRP65Z","session_id":null,"item_id":"in-01MB00DSZWRM5KF3JJHBXDG8QY","route":"tmux_idle","delivery_state":"submitted_exact_tab","held_because":null,"session_mutated":true,"prompt_delivered":false,"operation_id":"op-01MB00DSZS4V0M1Z9NYCTFYF3G"}');
INSERT INTO "receipts" VALUES(23,'op-01MB00DTMEQR746YE5EEQKA15A',1.7985180084629831314e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','3f092c29330f083a7b10b9e330edf58f9afdff1ae6be76573866adf2374a6bea','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"busy_target_queued","next_action":"none","message":"Queued for ada, because a dialog waits for a person. It goes out by itself when the way is clear.","target":"ada","member_id":"mb-01MB00DS94ZQFRTQWPVKXRP65Z","session_id":null,"item_id":"in-01MB00DTR0SPK69J6518QZ046V","route":"inbox_queue","delivery_state":"queued_not_sent","held_because":"dialog_open","session_mutated":false,"prompt_delivered":false,"operation_id":"op-01MB00DTMEQR746YE5EEQKA15A"}');
INSERT INTO "receipts" VALUES(24,'op-01MB00DTRSF05FMPD79CYTH3ZZ',1.79851800860181164744e+09,'send','operator','rostra send ada ''<message>'' --execute','be856fdb454d044e8aef60f50f2d0bf670a942c8e98252b75f0a3738f37aeb6e','done',0,'{"schema":"rostra.send.v1","status":"ok","reason_code":"message_stored","next_action":"none","message":"Stored for ada.","target":"ada","member_id":"mb-01MB00DS94ZQFRTQWPVKXRP65Z","cursor":3,"operation_id":"op-01MB00DTRSF05FMPD79CYTH3ZZ"}');
INSERT INTO "receipts" VALUES(25,'op-01MB00DTVF7D5HQJGWKDRGHY92',1.79851800868793511387e+09,'inbox ack','operator','rostra inbox ack 1 --execute','e9abf7cb8abf0c77e1e24df54d4170dd2034aa709240e45e9fef6760e014e0b0','done',0,'{"schema":"rostra.inbox-ack.v1","status":"ok","reason_code":"mail_acknowledged","next_action":"none","message":"Acknowledged 1 message.","cursor":1,"acknowledged":1,"unread":0,"operation_id":"op-01MB00DTVF7D5HQJGWKDRGHY92"}');
INSERT INTO "receipts" VALUES(26,'op-01MB00DTW38FE43E0A8MS1HZ49',1.79851800870748114585e+09,'task close','operator','rostra task close 5 --summary ''Too early.'' --execute','d3b466eb485bec425d7aa25252c0f73425aff199084d005b03f2e6fabf88b4dd','refused',5,'{"schema":"rostra.task-close.v1","status":"blocked","reason_code":"wrong_task_state","next_action":"inspect_task","message":"Task 5 is open, not submitted. Only a submitted task can be closed; see also `rostra task cancel`.","task_id":"tk-01MB00DMV6Z6MKKFMYH3MKY0BT","state":"open","operation_id":"op-01MB00DTW38FE43E0A8MS1HZ49"}');
INSERT INTO "receipts" VALUES(27,'op-01MB00DTYM0DYQWJFF41WN5XC0',1.79851800878874158859e+09,'run drive','operator','rostra run drive --coding-agent standin --execute','a138c1bf81392ae574b80504a3dd62d02472aa19d8af1407f5d86577b8833858','done',0,'{"schema":"rostra.run-drive.v1","status":"ok","reason_code":"drive_started","next_action":"observe_run","message":"The autopilot is on, with 3 unfinished tasks. Watch it in `rostra map`.","run_id":"rn-01MB00DMS1GQ6QSYZ3BKSSGKTP","state":"driving","since":1798518008.7958772,"summary":"1 of 4 tasks closed","coding_agent":"standin","counts":{"open":1,"in_progress":1,"submitted":1,"closed":1,"canceled":1},"parked":[],"obstacles":[],"preflight":[{"check":"sandbox","status":"ok","message":"[sandbox] is off, so each agent keeps its own defaults."},{"check":"budget","status":"ok","message":"No budget is set in [drive]."}],"operation_id":"op-01MB00DTYM0DYQWJFF41WN5XC0"}');
INSERT INTO "receipts" VALUES(28,'op-01MB00DV0N2MA2FQF671PA33RA',1.79851800885361266142e+09,'workspace discard','operator','rostra workspace discard worker-1 --execute','776efa695672ebee5113a7e0e081c457e3c6234a0af442ede32b8113272b8373','done',0,'{"schema":"rostra.workspace-discard.v1","status":"ok","reason_code":"worktree_discarded","next_action":"none","message":"Removed the worktree worker-1. `rostra workspace restore worker-1 -x` brings it back, for 14 days.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-1","branch":"rostra/worker-1","stopped":[],"files":[],"session_mutated":false,"operation_id":"op-01MB00DV0N2MA2FQF671PA33RA"}');
INSERT INTO "receipts" VALUES(29,'op-01MB00DV56ARH7YBBYC8BRXF03',1.79851800899892139435e+09,'stop','operator','rostra stop --execute','ced5936fd217c0d10b4452ae8f62f6498d937f6ae5f4cd11625f5429626e9e3c','done',0,'{"schema":"rostra.stop.v1","status":"ok","reason_code":"run_stopped","next_action":"none","message":"Stopped 3 members. Go on later with `rostra run recover rn-01MB00DMS1GQ6QSYZ3BKSSGKTP --reason TEXT -x`.","run_id":"rn-01MB00DMS1GQ6QSYZ3BKSSGKTP","state":"stopped","stopped":["worker-2","worker-3","ada"],"session_mutated":true,"operation_id":"op-01MB00DV56ARH7YBBYC8BRXF03"}');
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
INSERT INTO "removed_worktrees" VALUES('wt-01MB00DN0699WCE088V9WZ0N8B','kept',1.79851800889466452602e+09,'op-01MB00DV0N2MA2FQF671PA33RA','ready','worker-1','13f4b2c4ad4671333ce182f915aca270c6b75c65','13f4b2c4ad4671333ce182f915aca270c6b75c65','[]',NULL);
CREATE TABLE run_projects (
    run_id TEXT NOT NULL,
    alias TEXT NOT NULL,
    root TEXT NOT NULL,
    target TEXT,
    leased INTEGER NOT NULL,
    PRIMARY KEY (run_id, root),
    UNIQUE (run_id, alias)
);
INSERT INTO "run_projects" VALUES('rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','repo','/srv/shop','main',0);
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
INSERT INTO "runs" VALUES('rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','/srv/shop','stopped',1.79851800246532917025e+09,1.79851800924841737742e+09,NULL,'{"archetype":null,"limits":{},"without_roles":[]}','58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28','0.2.0 c66dfd07 c51ba48a','{"archetype":null,"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}},"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3,"land":"local","merge":false,"review":false,"hold":[],"switch_backend":false,"failures_in_a_row":5,"task_usd":null,"task_tokens":null,"task_minutes":null,"run_usd":null,"run_tokens":null,"run_minutes":null},"fingerprint":"58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28","covered":{"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3},"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}}}}',NULL,0);
CREATE TABLE setbacks (
    cause TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    evidence TEXT NOT NULL,
    operation_id TEXT NOT NULL,
    counted INTEGER NOT NULL
, target_commit TEXT);
INSERT INTO "setbacks" VALUES('idle:mb-01MB00DQV43WTKMZWYWA3X6909','tk-01MB00DMTDTB713T0MEK102ZDD','idle',1.79851800925643396378e+09,'It was idle.','op-01MB00DVD8H3NNFQ2MZD72WBR5',1,NULL);
CREATE TABLE snoozes (
    id TEXT PRIMARY KEY,
    until REAL NOT NULL
);
INSERT INTO "snoozes" VALUES('cleanable',1.79852160925150275226e+09);
CREATE TABLE spawns (
    run_id TEXT NOT NULL,
    member_id TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "spawns" VALUES('rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DN0RYCQJCMTJ3130HKBV',1.79851800274960923198e+09);
INSERT INTO "spawns" VALUES('rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DPT0GYKYET9NHKN12MCW',1.79851800455775880809e+09);
INSERT INTO "spawns" VALUES('rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','mb-01MB00DQV43WTKMZWYWA3X6909',1.79851800564236164086e+09);
CREATE TABLE target_checks (
    run_id TEXT NOT NULL,
    project TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    command TEXT NOT NULL,
    passed INTEGER NOT NULL,
    output TEXT NOT NULL,
    seconds REAL NOT NULL,
    at REAL NOT NULL,
    mended_at REAL NOT NULL,
    PRIMARY KEY (run_id, project)
);
INSERT INTO "target_checks" VALUES('rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','/srv/shop','0000000000000000000000000000000000000000','true',1,'',1.0,1.79851800925845408439e+09,0.0);
CREATE TABLE task_edges (
    task_id TEXT NOT NULL,
    after_id TEXT NOT NULL,
    PRIMARY KEY (task_id, after_id)
) WITHOUT ROWID;
INSERT INTO "task_edges" VALUES('tk-01MB00DMV6Z6MKKFMYH3MKY0BT','tk-01MB00DMSVPBC1V90Y9F8DB93Y');
INSERT INTO "task_edges" VALUES('tk-01MB00DMV6Z6MKKFMYH3MKY0BT','tk-01MB00DMTDTB713T0MEK102ZDD');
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
INSERT INTO "tasks" VALUES('tk-01MB00DMS3EGCH112H8STSJ0X4','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',1,NULL,'Add the cart','Shop','/srv/shop','closed',0,0,'as-01MB00DN0RYCQJCMTJ3130HKBW','operator','op-01MB00DMRW2XF3M2VKHD2Y1DSM',1.79851800246704483028e+09,1.79851800433985638616e+09,1.79851800433975672717e+09,'The cart is in.',NULL,'Add the cart.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB00DMSVPBC1V90Y9F8DB93Y','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',2,NULL,'Price in €','Shop','/srv/shop','submitted',0,0,'as-01MB00DPT0GYKYET9NHKN12MCX','operator','op-01MB00DMSP1VJPNR974QVTMDSH',1.79851800249179291724e+09,1.79851800669992208485e+09,NULL,NULL,NULL,'Price in €.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB00DMTDTB713T0MEK102ZDD','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',3,NULL,'Round the total','Shop','/srv/shop','in_progress',0,0,'as-01MB00DQV43WTKMZWYWA3X690A','operator','op-01MB00DMT8A6M7MA57WCJX8TJD',1.79851800250953102106e+09,1.79851800563795948028e+09,NULL,NULL,NULL,'Round the total.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB00DMTT8Q58P4CJ4J502K60','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',4,NULL,'Drop the fax','Shop','/srv/shop','canceled',0,0,NULL,'operator','op-01MB00DMTRP5CCR9Z2X1JNNC6A',1.79851800252289938924e+09,1.79851800255678033824e+09,1.79851800255669093129e+09,'No one has one.',NULL,'Drop the fax.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB00DMV6Z6MKKFMYH3MKY0BT','rn-01MB00DMS1GQ6QSYZ3BKSSGKTP',5,NULL,'Ship it',NULL,'/srv/shop','open',2,0,NULL,'operator','op-01MB00DMV3CR7Q7WMEMPBCB468',1.79851800253415083884e+09,1.79851800253415083884e+09,NULL,NULL,NULL,'',NULL,NULL);
CREATE TABLE trusted_workspaces (
    project TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    at REAL NOT NULL
, settings TEXT);
INSERT INTO "trusted_workspaces" VALUES('/srv/shop','2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117',1.79851800217262601847e+09,'{"validate":"echo checked"}');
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
INSERT INTO "worktree_summaries" VALUES('wt-01MB00DPSMYVG854RJHX9GWKWW',1,0,0,'03db528f2a033d379d9b01a846cf43f27693ce24','13f4b2c4ad4671333ce182f915aca270c6b75c65','["price.py"]','["worker-3"]',NULL);
INSERT INTO "worktree_summaries" VALUES('wt-01MB00DQTRKWV6ZVGKS34DSAKK',1,0,1,'0082b510d2083f656d97bb434af8129e028c45e0',NULL,'["price.py"]','["main"]',NULL);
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
, base_on_target INTEGER NOT NULL DEFAULT 1, landings TEXT NOT NULL DEFAULT '[]', made_branch INTEGER NOT NULL DEFAULT 1, landed_elsewhere TEXT);
INSERT INTO "worktrees" VALUES('wt-01MB00DN0699WCE088V9WZ0N8B','/srv/shop','worker-1','/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-1','work','rostra/worker-1','c494bb8f30b687b73197424d3247e2afa28ab0a3','main',20000,1.79851800269515323636e+09,'mb-01MB00DN0RYCQJCMTJ3130HKBV','removed',1.79851800282057619094e+09,'[]',NULL,'[]',NULL,0.0,0.0,0,'rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','tk-01MB00DMS3EGCH112H8STSJ0X4',0,'13f4b2c4ad4671333ce182f915aca270c6b75c65','13f4b2c4ad4671333ce182f915aca270c6b75c65','13f4b2c4ad4671333ce182f915aca270c6b75c65','{"verdict":"passed","tree":"3387dcd87dcf612df74e4c88c201c7f205a176e2","target_commit":"c494bb8f30b687b73197424d3247e2afa28ab0a3","command":"echo checked","at":1798518004.171913,"output":"checked\n"}',1,'["13f4b2c4ad4671333ce182f915aca270c6b75c65"]',1,NULL);
INSERT INTO "worktrees" VALUES('wt-01MB00DPSMYVG854RJHX9GWKWW','/srv/shop','worker-2','/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-2','work','rostra/worker-2','13f4b2c4ad4671333ce182f915aca270c6b75c65','main',20010,1.79851800453315782551e+09,'mb-01MB00DPT0GYKYET9NHKN12MCW','ready',1.79851800462321400643e+09,'[]',NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','tk-01MB00DMSVPBC1V90Y9F8DB93Y',1,'35de421d26619846a37f951bb3bd6fd7b5a3dee6',NULL,NULL,NULL,1,'[]',1,NULL);
INSERT INTO "worktrees" VALUES('wt-01MB00DQTRKWV6ZVGKS34DSAKK','/srv/shop','worker-3','/srv/home/.local/state/rostra/store-files/worktrees/repo-548d/worker-3','work','rostra/worker-3','13f4b2c4ad4671333ce182f915aca270c6b75c65','main',20020,1.79851800559363818169e+09,'mb-01MB00DQV43WTKMZWYWA3X6909','ready',1.79851800570788836479e+09,'[]',NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MB00DMS1GQ6QSYZ3BKSSGKTP','tk-01MB00DMTDTB713T0MEK102ZDD',1,NULL,NULL,NULL,NULL,1,'[]',1,NULL);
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('mail',3);
INSERT INTO "sqlite_sequence" VALUES('receipts',29);
INSERT INTO "sqlite_sequence" VALUES('events',65);
COMMIT;
PRAGMA user_version = 2;
