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
INSERT INTO "account_moves" VALUES('mb-01MAS4N2DDT2HBF50KVC4QK6QT','personal',1);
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
INSERT INTO "assignments" VALUES('as-01MAS4N0NBMHE0DESME8DHEAA1','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ','mb-01MAS4N0NBMHE0DESME8DHEAA0','worker-1','worker','work',NULL,NULL,'op-01MAS4N0MVRBTNS1N8057S698D','/srv/shop','closed','All done.',NULL,0,0,1,1.79828755729188847546e+09,1.79828755820451378823e+09,'wt-01MAS4N0NA2BZMB6WBHGSNEPAW');
INSERT INTO "assignments" VALUES('as-01MAS4N1PKSQV98YJP11B2HBDW','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','tk-01MAS4N0KHWD3795AGGCH6YATY','mb-01MAS4N1PKSQV98YJP11B2HBDV','worker-2','worker','work',NULL,NULL,'op-01MAS4N1P4SY5WA79PVD0DT9FH','/srv/shop','submitted','All done.',NULL,0,0,0,1.79828755835523462292e+09,1.79828755985219907757e+09,'wt-01MAS4N1PJ2ZAHR5E3DRR5H0XQ');
INSERT INTO "assignments" VALUES('as-01MAS4N2DDT2HBF50KVC4QK6QV','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','tk-01MAS4N0KQVYZ9EVP4PDGSRSJB','mb-01MAS4N2DDT2HBF50KVC4QK6QT','worker-3','worker','work',NULL,NULL,'op-01MAS4N2CSVJ3658XV9Y32FKHS','/srv/shop','working',NULL,NULL,0,0,0,1.79828755908564972883e+09,1.79828755977587223056e+09,'wt-01MAS4N2DCBGC7650T5BXVJS50');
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
INSERT INTO "conflicts" VALUES('wt-01MAS4N1PJ2ZAHR5E3DRR5H0XQ+wt-01MAS4N2DCBGC7650T5BXVJS50','/srv/shop','worker-2','worker-3','["wt-01MAS4N1PJ2ZAHR5E3DRR5H0XQ","wt-01MAS4N2DCBGC7650T5BXVJS50"]','["mb-01MAS4N1PKSQV98YJP11B2HBDV","mb-01MAS4N2DDT2HBF50KVC4QK6QT"]','["tk-01MAS4N0KHWD3795AGGCH6YATY","tk-01MAS4N0KQVYZ9EVP4PDGSRSJB"]',0,'["price.py"]',1.79828755994493389132e+09);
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
INSERT INTO "drives" VALUES('rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','/srv/shop','/srv/tmp/tmux-0/default','off',1.79828756093632793422e+09,1.79828756093632793422e+09,'standin','worker',1,'[{"reason_code":"run_stopped","message":"The run has stopped.","task_id":null,"member_id":null,"verb":"run recover","arguments":{},"since":1798287561.120358,"clears_at":null,"key":""}]');
CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    run_id TEXT,
    member_id TEXT,
    task_id TEXT,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1.79828755715310931208e+09,'config.trusted',NULL,NULL,NULL,'{"digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117"}');
INSERT INTO "events" VALUES(2,1.79828755718107509615e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"personal"}');
INSERT INTO "events" VALUES(3,1.79828755719446587565e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"personal","was":"default"}');
INSERT INTO "events" VALUES(4,1.79828755720134162909e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"work"}');
INSERT INTO "events" VALUES(5,1.79828755721379089354e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"work","was":"personal"}');
INSERT INTO "events" VALUES(6,1.79828755722707891466e+09,'run.started','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',NULL,NULL,'{"project":"/srv/shop","target":"main"}');
INSERT INTO "events" VALUES(7,1.79828755722740840907e+09,'task.created','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',NULL,'tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ','{"number":1,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(8,1.79828755723368644719e+09,'task.created','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',NULL,'tk-01MAS4N0KHWD3795AGGCH6YATY','{"number":2,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(9,1.7982875572395908832e+09,'task.created','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',NULL,'tk-01MAS4N0KQVYZ9EVP4PDGSRSJB','{"number":3,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(10,1.79828755724530553817e+09,'task.created','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',NULL,'tk-01MAS4N0KXG49134FZX3V44HF5','{"number":4,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(11,1.7982875572517397403e+09,'task.created','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',NULL,'tk-01MAS4N0M30R2SWQ105S582N8X','{"number":5,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(12,1.79828755725976800923e+09,'task.canceled','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',NULL,'tk-01MAS4N0KXG49134FZX3V44HF5','{"number":4,"state":"canceled","caller":"operator","assignment_id":null}');
INSERT INTO "events" VALUES(13,1.79828755729358386993e+09,'assignment.created','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N0NBMHE0DESME8DHEAA0','tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ','{"assignment_id":"as-01MAS4N0NBMHE0DESME8DHEAA1","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(14,1.79828755729397749899e+09,'task.claimed','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N0NBMHE0DESME8DHEAA0','tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ','{"number":1,"state":"in_progress","caller":"operator","assignment_id":"as-01MAS4N0NBMHE0DESME8DHEAA1"}');
INSERT INTO "events" VALUES(15,1.79828755729496693612e+09,'member.created','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N0NBMHE0DESME8DHEAA0','tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ','{"name":"worker-1","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(16,1.7982875573159916401e+09,'worktree.created',NULL,'mb-01MAS4N0NBMHE0DESME8DHEAA0',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-1","branch":"rostra/worker-1"}');
INSERT INTO "events" VALUES(17,1.79828755732439875608e+09,'prompt.waiting','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N0NBMHE0DESME8DHEAA0',NULL,'{"item_id":"in-01MAS4N0PBSP69W066V7HK3Z02","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(18,1.79828755798380160325e+09,'member.state','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N0NBMHE0DESME8DHEAA0','tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ','{"name":"worker-1","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(19,1.7982875579855754375e+09,'assignment.started','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N0NBMHE0DESME8DHEAA0','tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ','{"assignment_id":"as-01MAS4N0NBMHE0DESME8DHEAA1","state":"working"}');
INSERT INTO "events" VALUES(20,1.79828755806620669364e+09,'assignment.submitted','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N0NBMHE0DESME8DHEAA0','tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ','{"assignment_id":"as-01MAS4N0NBMHE0DESME8DHEAA1","state":"submitted","result":"f14a285810bd396be3d28b6543cabbf47ef9412b"}');
INSERT INTO "events" VALUES(21,1.79828755806666517255e+09,'task.submitted','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N0NBMHE0DESME8DHEAA0','tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ','{"number":1,"state":"submitted","caller":"mb-01MAS4N0NBMHE0DESME8DHEAA0","assignment_id":"as-01MAS4N0NBMHE0DESME8DHEAA1"}');
INSERT INTO "events" VALUES(22,1.7982875580670804977e+09,'mail.sent','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',NULL,NULL,'{"sender":"worker-1","recipient":"operator"}');
INSERT INTO "events" VALUES(23,1.79828755818050575257e+09,'assignment.integrated','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N0NBMHE0DESME8DHEAA0','tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ','{"integrated_commit":"f14a285810bd396be3d28b6543cabbf47ef9412b","assignment_id":"as-01MAS4N0NBMHE0DESME8DHEAA1","state":"submitted"}');
INSERT INTO "events" VALUES(24,1.79828755820496869084e+09,'assignment.closed','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N0NBMHE0DESME8DHEAA0','tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ','{"assignment_id":"as-01MAS4N0NBMHE0DESME8DHEAA1","state":"closed"}');
INSERT INTO "events" VALUES(25,1.79828755820589041708e+09,'task.closed','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',NULL,'tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ','{"number":1,"state":"closed","caller":"operator","assignment_id":"as-01MAS4N0NBMHE0DESME8DHEAA1"}');
INSERT INTO "events" VALUES(26,1.79828755832327127463e+09,'member.state','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N0NBMHE0DESME8DHEAA0','tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ','{"name":"worker-1","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(27,1.79828755835693979269e+09,'assignment.created','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N1PKSQV98YJP11B2HBDV','tk-01MAS4N0KHWD3795AGGCH6YATY','{"assignment_id":"as-01MAS4N1PKSQV98YJP11B2HBDW","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(28,1.79828755835742187503e+09,'task.claimed','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N1PKSQV98YJP11B2HBDV','tk-01MAS4N0KHWD3795AGGCH6YATY','{"number":2,"state":"in_progress","caller":"operator","assignment_id":"as-01MAS4N1PKSQV98YJP11B2HBDW"}');
INSERT INTO "events" VALUES(29,1.79828755835846900942e+09,'member.created','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N1PKSQV98YJP11B2HBDV','tk-01MAS4N0KHWD3795AGGCH6YATY','{"name":"worker-2","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(30,1.79828755837966632836e+09,'worktree.created',NULL,'mb-01MAS4N1PKSQV98YJP11B2HBDV',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-2","branch":"rostra/worker-2"}');
INSERT INTO "events" VALUES(31,1.79828755838725638394e+09,'prompt.waiting','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N1PKSQV98YJP11B2HBDV',NULL,'{"item_id":"in-01MAS4N1QJY5KXYM4WVHKP3GBP","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(32,1.79828755905765509605e+09,'member.state','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N1PKSQV98YJP11B2HBDV','tk-01MAS4N0KHWD3795AGGCH6YATY','{"name":"worker-2","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(33,1.79828755905929684637e+09,'assignment.started','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N1PKSQV98YJP11B2HBDV','tk-01MAS4N0KHWD3795AGGCH6YATY','{"assignment_id":"as-01MAS4N1PKSQV98YJP11B2HBDW","state":"working"}');
INSERT INTO "events" VALUES(34,1.79828755908692359925e+09,'assignment.created','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N2DDT2HBF50KVC4QK6QT','tk-01MAS4N0KQVYZ9EVP4PDGSRSJB','{"assignment_id":"as-01MAS4N2DDT2HBF50KVC4QK6QV","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(35,1.79828755908728313448e+09,'task.claimed','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N2DDT2HBF50KVC4QK6QT','tk-01MAS4N0KQVYZ9EVP4PDGSRSJB','{"number":3,"state":"in_progress","caller":"operator","assignment_id":"as-01MAS4N2DDT2HBF50KVC4QK6QV"}');
INSERT INTO "events" VALUES(36,1.79828755908814930911e+09,'member.created','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N2DDT2HBF50KVC4QK6QT','tk-01MAS4N0KQVYZ9EVP4PDGSRSJB','{"name":"worker-3","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(37,1.79828755910756659503e+09,'worktree.created',NULL,'mb-01MAS4N2DDT2HBF50KVC4QK6QT',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-3","branch":"rostra/worker-3"}');
INSERT INTO "events" VALUES(38,1.79828755911552548409e+09,'prompt.waiting','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N2DDT2HBF50KVC4QK6QT',NULL,'{"item_id":"in-01MAS4N2EB194H9K38NRSDJPMA","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(39,1.79828755977461266519e+09,'member.state','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N2DDT2HBF50KVC4QK6QT','tk-01MAS4N0KQVYZ9EVP4PDGSRSJB','{"name":"worker-3","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(40,1.79828755977629852294e+09,'assignment.started','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N2DDT2HBF50KVC4QK6QT','tk-01MAS4N0KQVYZ9EVP4PDGSRSJB','{"assignment_id":"as-01MAS4N2DDT2HBF50KVC4QK6QV","state":"working"}');
INSERT INTO "events" VALUES(41,1.79828755985253930095e+09,'assignment.submitted','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N1PKSQV98YJP11B2HBDV','tk-01MAS4N0KHWD3795AGGCH6YATY','{"assignment_id":"as-01MAS4N1PKSQV98YJP11B2HBDW","state":"submitted","result":"71c0ea5bf5c8550936388c79f890b3fb024978b7"}');
INSERT INTO "events" VALUES(42,1.79828755985304737088e+09,'task.submitted','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N1PKSQV98YJP11B2HBDV','tk-01MAS4N0KHWD3795AGGCH6YATY','{"number":2,"state":"submitted","caller":"mb-01MAS4N1PKSQV98YJP11B2HBDV","assignment_id":"as-01MAS4N1PKSQV98YJP11B2HBDW"}');
INSERT INTO "events" VALUES(43,1.7982875598535094261e+09,'mail.sent','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',NULL,NULL,'{"sender":"worker-2","recipient":"operator"}');
INSERT INTO "events" VALUES(44,1.79828755994711399083e+09,'workspace.conflict','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',NULL,'tk-01MAS4N0KHWD3795AGGCH6YATY','{"one":"worker-2","other":"worker-3","paths":["price.py"]}');
INSERT INTO "events" VALUES(45,1.79828755996728682515e+09,'member.created',NULL,'mb-01MAS4N38QBN6FKM7C2XH418DX',NULL,'{"name":"ada","backend":"standin","role":null}');
INSERT INTO "events" VALUES(46,1.79828756062387156485e+09,'member.state',NULL,'mb-01MAS4N38QBN6FKM7C2XH418DX',NULL,'{"name":"ada","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(47,1.79828756065009784693e+09,'prompt.waiting',NULL,'mb-01MAS4N38QBN6FKM7C2XH418DX',NULL,'{"item_id":"in-01MAS4N3Y9TM80PR0J9RJNWY9H","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(48,1.79828756066610574724e+09,'prompt.typing',NULL,'mb-01MAS4N38QBN6FKM7C2XH418DX',NULL,'{"item_id":"in-01MAS4N3Y9TM80PR0J9RJNWY9H","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(49,1.79828756070472049709e+09,'prompt.sent',NULL,'mb-01MAS4N38QBN6FKM7C2XH418DX',NULL,'{"item_id":"in-01MAS4N3Y9TM80PR0J9RJNWY9H","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(50,1.79828756072275924684e+09,'member.state',NULL,'mb-01MAS4N38QBN6FKM7C2XH418DX',NULL,'{"name":"ada","state":"waiting","was":"idle"}');
INSERT INTO "events" VALUES(51,1.79828756074148178104e+09,'prompt.typing','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N1PKSQV98YJP11B2HBDV',NULL,'{"item_id":"in-01MAS4N1QJY5KXYM4WVHKP3GBP","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(52,1.79828756078256583213e+09,'prompt.sent','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N1PKSQV98YJP11B2HBDV',NULL,'{"item_id":"in-01MAS4N1QJY5KXYM4WVHKP3GBP","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(53,1.79828756080243754391e+09,'prompt.typing','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N2DDT2HBF50KVC4QK6QT',NULL,'{"item_id":"in-01MAS4N2EB194H9K38NRSDJPMA","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(54,1.79828756084250330929e+09,'prompt.sent','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N2DDT2HBF50KVC4QK6QT',NULL,'{"item_id":"in-01MAS4N2EB194H9K38NRSDJPMA","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(55,1.79828756086802101139e+09,'prompt.waiting',NULL,'mb-01MAS4N38QBN6FKM7C2XH418DX',NULL,'{"item_id":"in-01MAS4N453TXW73VQ71GY6VQDR","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(56,1.7982875609022598266e+09,'mail.sent','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N38QBN6FKM7C2XH418DX',NULL,'{"sender":"operator","recipient":"ada"}');
INSERT INTO "events" VALUES(57,1.79828756090352773668e+09,'prompt.waiting',NULL,'mb-01MAS4N38QBN6FKM7C2XH418DX',NULL,'{"item_id":"in-01MAS4N467J15FRSJKTZ4K6F9D","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(58,1.7982875609388766289e+09,'drive.driving','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',NULL,NULL,'{}');
INSERT INTO "events" VALUES(59,1.79828756096668767932e+09,'run.stopping','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',NULL,NULL,'{}');
INSERT INTO "events" VALUES(60,1.79828756110203957559e+09,'member.state','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N1PKSQV98YJP11B2HBDV','tk-01MAS4N0KHWD3795AGGCH6YATY','{"name":"worker-2","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(61,1.79828756110955572129e+09,'member.state','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N2DDT2HBF50KVC4QK6QT','tk-01MAS4N0KQVYZ9EVP4PDGSRSJB','{"name":"worker-3","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(62,1.79828756111524271964e+09,'member.state',NULL,'mb-01MAS4N38QBN6FKM7C2XH418DX',NULL,'{"name":"ada","state":"exited","was":"waiting"}');
INSERT INTO "events" VALUES(63,1.79828756111634540555e+09,'run.stopped','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',NULL,NULL,'{}');
INSERT INTO "events" VALUES(64,1.79828756112589144711e+09,'drive.attempt','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',NULL,'tk-01MAS4N0KQVYZ9EVP4PDGSRSJB','{"cause":"idle","attempt":1}');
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
INSERT INTO "hosts" VALUES('box','me@box.invalid','rostra',NULL,NULL,1.79828756112035799026e+09,NULL,'[{"id":"mb-01MAS4N38QBN6FKM7C2XH418DX","name":"ada","backend":"standin","origin":"spawned","state":"waiting","state_since":1798287560.722673,"reason":"a dialog is open","freshness":"CACHED","pane_id":"%2","session_id":null,"project":"/srv/shop","cwd":"/srv/shop","branch":"main","account":null,"role":null,"task_id":null,"permissions":"workspace-write","host":null,"cpu_pct":4.0,"memory_bytes":11735040,"tokens":null,"context_pct":null,"limited_until":null,"dialog_id":"dg-cfdddacd5a","exit_code":null,"unseen":false,"queued":2,"held_because":"dialog_open"}]');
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
INSERT INTO "integrations" VALUES('ig-01MAS4N1E4T9GK3XZPWCTB7S6Q','/srv/shop','as-01MAS4N0NBMHE0DESME8DHEAA1','tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ','op-01MAS4N1DV9TGKPZ9C8YPVDGCG','f14a285810bd396be3d28b6543cabbf47ef9412b','main','rebase',1.7982875580842859745e+09,'done','31ec5e58d09ab5ce224e8df6b399afe55e80319a','f14a285810bd396be3d28b6543cabbf47ef9412b','/srv/shop',1,'integrated',NULL,'["cart.py"]','checked
',1.79828755818006706234e+09,'wt-01MAS4N0NA2BZMB6WBHGSNEPAW',NULL);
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
INSERT INTO "items" VALUES('in-01MAS4N0PBSP69W066V7HK3Z02','mb-01MAS4N0NBMHE0DESME8DHEAA0','prompt','You are worker-1, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-1. Do not commit, merge or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back. If you need a decision, `send` a message to `lead`.

Task 1 (tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ): Add the cart

Add the cart.
It''s ''quoted'', and has tests.',1.79828755732384061808e+09,NULL,NULL,'op-01MAS4N0MVRBTNS1N8057S698D','operator','waiting','queued_not_sent','not_running',NULL,NULL,'0','{"home":"/srv/accounts/work","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-3","session_id":"5e55","folder":null}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAS4N1QJY5KXYM4WVHKP3GBP','mb-01MAS4N1PKSQV98YJP11B2HBDV','prompt','You are worker-2, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-2. Do not commit, merge or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back. If you need a decision, `send` a message to `lead`.

Task 2 (tk-01MAS4N0KHWD3795AGGCH6YATY): Price in €

Price in €.
It''s ''quoted'', and has tests.',1.79828755838678836821e+09,NULL,NULL,'op-01MAS4N1P4SY5WA79PVD0DT9FH','operator','sent','submitted_exact_tab',NULL,NULL,1.79828756078198051448e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-2","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MAS4N1PKSQV98YJP11B2HBDV"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAS4N2EB194H9K38NRSDJPMA','mb-01MAS4N2DDT2HBF50KVC4QK6QT','prompt','You are worker-3, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-3. Do not commit, merge or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back. If you need a decision, `send` a message to `lead`.

Task 3 (tk-01MAS4N0KQVYZ9EVP4PDGSRSJB): Round the total

Round the total.
It''s ''quoted'', and has tests.',1.7982875591150369644e+09,NULL,NULL,'op-01MAS4N2CSVJ3658XV9Y32FKHS','operator','sent','submitted_exact_tab',NULL,NULL,1.79828756084216117858e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-3","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MAS4N2DDT2HBF50KVC4QK6QT"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAS4N3Y9TM80PR0J9RJNWY9H','mb-01MAS4N38QBN6FKM7C2XH418DX','prompt','LAB:ask=make',1.79828756064984369273e+09,1.79837396064984369279e+09,NULL,'op-01MAS4N3XR6HND79GGMH7MVX3E','operator','sent','submitted_exact_tab',NULL,NULL,1.79828756070419836041e+09,NULL,'{"home":"/srv/home","cwd":"/srv/shop","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MAS4N38QBN6FKM7C2XH418DX"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAS4N453TXW73VQ71GY6VQDR','mb-01MAS4N38QBN6FKM7C2XH418DX','prompt','Then tidy up.',1.79828756086759519576e+09,1.79837396086759519582e+09,NULL,'op-01MAS4N44MSRK259RP5QW91R16','operator','waiting','queued_not_sent','dialog_open',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAS4N467J15FRSJKTZ4K6F9D','mb-01MAS4N38QBN6FKM7C2XH418DX','notice','Rostra: you have new mail. Read it with the rostra `inbox` tool (or `rostra inbox`), then `inbox_ack` it.',1.7982875609030864239e+09,NULL,'rostra:mail','op-01MAS4N45P74K22RHYPCV5KERQ','operator','waiting','queued_not_sent',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "mail" VALUES(1,1.79828755806698155402e+09,'rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N0NBMHE0DESME8DHEAA0','worker-1','operator','worker-1 finished task 1 (tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ, assignment as-01MAS4N0NBMHE0DESME8DHEAA1): Add the cart
Next: `workspace integrate` the assignment as-01MAS4N0NBMHE0DESME8DHEAA1 and `task close` the task, or `task reopen` it.

All done.','op-01MAS4N1D5CRG7E5A6KHY6WFMT','acknowledged','tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ');
INSERT INTO "mail" VALUES(2,1.79828755985340237619e+09,'rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N1PKSQV98YJP11B2HBDV','worker-2','operator','worker-2 finished task 2 (tk-01MAS4N0KHWD3795AGGCH6YATY, assignment as-01MAS4N1PKSQV98YJP11B2HBDW): Price in €
Next: `workspace integrate` the assignment as-01MAS4N1PKSQV98YJP11B2HBDW and `task close` the task, or `task reopen` it.

All done.','op-01MAS4N34ZGJHQZ1KQ3SNN83P0','read','tk-01MAS4N0KHWD3795AGGCH6YATY');
INSERT INTO "mail" VALUES(3,1.79828756090196847918e+09,'rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','operator','operator','mb-01MAS4N38QBN6FKM7C2XH418DX','The schema has landed.','op-01MAS4N45P74K22RHYPCV5KERQ','announced',NULL);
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
INSERT INTO "members" VALUES('mb-01MAS4N0NBMHE0DESME8DHEAA0','worker-1','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-1','/srv/home',0.0,1.79828755729182672507e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20000"}','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','worker','tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','39-1798287557','%0',40,47,164954,1,-15,1.79828755831782484053e+09,'exited',1.79828755832305335997e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,NULL,NULL,1.79828755832305335997e+09,NULL,NULL);
INSERT INTO "members" VALUES('mb-01MAS4N1PKSQV98YJP11B2HBDV','worker-2','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-2','/srv/home',0.0,1.79828755835518980027e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20010"}','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','worker','tk-01MAS4N0KHWD3795AGGCH6YATY',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','146-1798287558','%0',147,154,165061,1,-15,1.79828756109538984292e+09,'exited',1.79828756110181236268e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'rostra/worker-2',NULL,1.79828756110181236268e+09,NULL,NULL);
INSERT INTO "members" VALUES('mb-01MAS4N2DDT2HBF50KVC4QK6QT','worker-3','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-3','/srv/home',0.0,1.7982875590856125355e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20020"}','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','worker','tk-01MAS4N0KQVYZ9EVP4PDGSRSJB',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','146-1798287558','%1',183,190,165132,1,-15,1.79828756110356831549e+09,'exited',1.79828756110947513575e+09,'stopped','unknown','not_running','{"question":"Allow make?","options":["Yes","No"],"selected":null}',NULL,NULL,0,0,0,'rostra/worker-3','{"tokens":1200,"context_pct":0.6,"quota":{"windows":[{"minutes":300,"used_pct":42.5,"resets_at":1798291161.120358}],"at":1798287561.120358},"cursor":null}',1.79828756110947513575e+09,'{"at":1798287561.120358,"cpu_seconds":1.5,"cpu_pct":2.0,"memory_bytes":1048576}',NULL);
INSERT INTO "members" VALUES('mb-01MAS4N38QBN6FKM7C2XH418DX','ada','standin','spawned','/srv/shop','/srv/shop','/srv/home',0.0,1.79828755995959568021e+09,1,'workspace-write',NULL,'{}',NULL,NULL,NULL,NULL,'[]',NULL,0,1,'/srv/tmp/tmux-0/default','146-1798287558','%2',255,262,165218,1,-15,1.79828756111086320882e+09,'exited',1.79828756111505603794e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'main',NULL,1.79828756111505603794e+09,NULL,NULL);
CREATE TABLE notified (
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    since REAL NOT NULL,
    PRIMARY KEY (subject, kind, detail)
);
INSERT INTO "notified" VALUES('mb-01MAS4N38QBN6FKM7C2XH418DX','waiting','dg-cfdddacd5a',1.79828756072267293927e+09);
CREATE TABLE quota_samples (
    backend TEXT NOT NULL,
    home TEXT NOT NULL,
    at REAL NOT NULL,
    windows TEXT NOT NULL,
    limited INTEGER NOT NULL,
    limited_until REAL,
    PRIMARY KEY (backend, home, limited, at)
);
INSERT INTO "quota_samples" VALUES('claude','/srv/accounts/work',1.79828756112035799026e+09,'[{"minutes":300,"used_pct":42.5,"resets_at":1798291161.120358}]',0,NULL);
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
INSERT INTO "receipts" VALUES(1,'op-01MAS4N0GK0YXF4TMRN7YT3C1N',1798287557.14046,'config trust','operator','rostra config trust --execute','e446b4ef9afa94b9ecaf18ee32e321edae3740093b17f6760308514534e88df8','done',0,'{"schema":"rostra.config-trust.v1","status":"ok","reason_code":"workspace_trusted","next_action":"none","message":"Trusted [workspace] in /srv/shop/rostra.toml. `setup` and `validate` run as you, and `validate` runs what agents wrote, outside their sandbox.","file":"/srv/shop/rostra.toml","digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117","trusted":true,"text":"[workspace]\nvalidate = \"echo checked\"","operation_id":"op-01MAS4N0GK0YXF4TMRN7YT3C1N"}');
INSERT INTO "receipts" VALUES(2,'op-01MAS4N0H8WQH5A3YYWR2ZJQBV',1.79828755716117262833e+09,'auth save','operator','rostra auth save personal --home ''<home>'' --execute','ac3491bb356e1bd50567268db72b6e6bf55e75606571bf80cfeb6eb94a771c14','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved personal. Choose it with `rostra auth use personal --coding-agent claude -x`.","backend":"claude","label":"personal","logged_in":true,"operation_id":"op-01MAS4N0H8WQH5A3YYWR2ZJQBV"}');
INSERT INTO "receipts" VALUES(3,'op-01MAS4N0J3JP89VBZJ5X81KX2Z',1.79828755718740177158e+09,'auth use','operator','rostra auth use personal --execute','3f4ded989fa8042e13904a68a9d0f16d3517d957a0639b93619e0a3b86648839','done',0,'{"schema":"rostra.auth-use.v1","status":"ok","reason_code":"account_selected","next_action":"none","message":"New launches of claude use personal (capacity unknown).","backend":"claude","selected":"personal","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"default","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"operation_id":"op-01MAS4N0J3JP89VBZJ5X81KX2Z"}');
INSERT INTO "receipts" VALUES(4,'op-01MAS4N0JFFWK5J8CZ46WVYSGR',1.79828755719929313664e+09,'auth save','operator','rostra auth save work --home ''<home>'' --execute','1f9065d1bdc2d42700df5936eca7ad37016dafc7e16303b5bdc1f1a0659df038','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved work. Choose it with `rostra auth use work --coding-agent claude -x`.","backend":"claude","label":"work","logged_in":true,"operation_id":"op-01MAS4N0JFFWK5J8CZ46WVYSGR"}');
INSERT INTO "receipts" VALUES(5,'op-01MAS4N0JMSJXW8BHBS9795ZJC',1.79828755720503902434e+09,'auth use','operator','rostra auth use work --execute','7c2147bb37fc3f9f8224d681a43d2872e4a78d6f91bd886f43aea107ae41a4d7','done',0,'{"schema":"rostra.auth-use.v1","status":"ok","reason_code":"account_selected","next_action":"none","message":"New launches of claude use work (capacity unknown).","backend":"claude","selected":"work","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"personal","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"operation_id":"op-01MAS4N0JMSJXW8BHBS9795ZJC"}');
INSERT INTO "receipts" VALUES(6,'op-01MAS4N0K7X28R9GTHT1CJ117S',1.79828755722383356089e+09,'task create','operator','rostra task create ''Add the cart'' --description ''<description>'' --group Shop --execute','1e76c0272679b5c4d1f9e7dcb6e82fc4f7c890db1eb41eeccf9a9dbf9795e815','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 1 (tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ).","task_id":"tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ","number":1,"state":"open","run_id":"rn-01MAS4N0K9RH1XNB4TVSCVFZQ0","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAS4N0K7X28R9GTHT1CJ117S"}');
INSERT INTO "receipts" VALUES(7,'op-01MAS4N0KF0Y26XBR0MT1S3T1E',1.79828755723171472549e+09,'task create','operator','rostra task create ''Price in €'' --description ''<description>'' --group Shop --execute','9da9accb2c00d18b42af4a40437d6376a2479575a9d52bee883a69df9c8ca6d2','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 2 (tk-01MAS4N0KHWD3795AGGCH6YATY).","task_id":"tk-01MAS4N0KHWD3795AGGCH6YATY","number":2,"state":"open","run_id":"rn-01MAS4N0K9RH1XNB4TVSCVFZQ0","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAS4N0KF0Y26XBR0MT1S3T1E"}');
INSERT INTO "receipts" VALUES(8,'op-01MAS4N0KN2DZDEDSSMTWX9FJ2',1.79828755723781895641e+09,'task create','operator','rostra task create ''Round the total'' --description ''<description>'' --group Shop --execute','13462443470ac30c2e00cf676f279e3b9de0dcc0691228ead025217b1fc40f19','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 3 (tk-01MAS4N0KQVYZ9EVP4PDGSRSJB).","task_id":"tk-01MAS4N0KQVYZ9EVP4PDGSRSJB","number":3,"state":"open","run_id":"rn-01MAS4N0K9RH1XNB4TVSCVFZQ0","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAS4N0KN2DZDEDSSMTWX9FJ2"}');
INSERT INTO "receipts" VALUES(9,'op-01MAS4N0KVYAJFFXAPWVQNKEVW',1.79828755724352979663e+09,'task create','operator','rostra task create ''Drop the fax'' --description ''<description>'' --group Shop --execute','c7c87c3bf813faaf54cf7590756b77d9295d53e7448dad2f13fa2318c476d0b6','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 4 (tk-01MAS4N0KXG49134FZX3V44HF5).","task_id":"tk-01MAS4N0KXG49134FZX3V44HF5","number":4,"state":"open","run_id":"rn-01MAS4N0K9RH1XNB4TVSCVFZQ0","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAS4N0KVYAJFFXAPWVQNKEVW"}');
INSERT INTO "receipts" VALUES(10,'op-01MAS4N0M148HD85374ZDFV0AN',1.79828755724951696399e+09,'task create','operator','rostra task create ''Ship it'' --after 2 --after 3 --execute','82f160b4b8d93ab759ff8dc9e5edcaa2af2d48c1065bf14d1ecedb4422a80b81','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 5 (tk-01MAS4N0M30R2SWQ105S582N8X). It waits for 2 tasks.","task_id":"tk-01MAS4N0M30R2SWQ105S582N8X","number":5,"state":"open","run_id":"rn-01MAS4N0K9RH1XNB4TVSCVFZQ0","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAS4N0M148HD85374ZDFV0AN"}');
INSERT INTO "receipts" VALUES(11,'op-01MAS4N0M9EMJR5HSNHC04NRMY',1.79828755725728797916e+09,'task cancel','operator','rostra task cancel 4 --reason ''No one has one.'' --execute','e5cd44897995587be2acd796e1492469c2b52eea3c6fb51dea27604bd134919c','done',0,'{"schema":"rostra.task-cancel.v1","status":"ok","reason_code":"task_canceled","next_action":"none","message":"Canceled task 4.","task_id":"tk-01MAS4N0KXG49134FZX3V44HF5","number":4,"state":"canceled","run_id":"rn-01MAS4N0K9RH1XNB4TVSCVFZQ0","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAS4N0M9EMJR5HSNHC04NRMY"}');
INSERT INTO "receipts" VALUES(12,'op-01MAS4N0MVRBTNS1N8057S698D',1798287557.27541,'spawn','operator','rostra spawn worker --task 1 --coding-agent standin --execute','cc422c823ebfcff7d6d61fecae29fcffda33abdd0841f1d9c6535d12c931a54c','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-1 on task 1 in pane %0. It is idle.","member":"worker-1","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-1","branch":"rostra/worker-1","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MAS4N0K9RH1XNB4TVSCVFZQ0","assignment_id":"as-01MAS4N0NBMHE0DESME8DHEAA1","member_id":"mb-01MAS4N0NBMHE0DESME8DHEAA0","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MAS4N0MVRBTNS1N8057S698D"}');
INSERT INTO "receipts" VALUES(13,'op-01MAS4N1BCP64D3XMQJWC6AV6M',1.79828755799702191351e+09,'workspace commit','mb-01MAS4N0NBMHE0DESME8DHEAA0','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as f14a285810bd.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-1","files":["cart.py"],"commit":"f14a285810bd396be3d28b6543cabbf47ef9412b","committed":true,"operation_id":"op-01MAS4N1BCP64D3XMQJWC6AV6M"}');
INSERT INTO "receipts" VALUES(14,'op-01MAS4N1D5CRG7E5A6KHY6WFMT',1.79828755805353283879e+09,'finish','mb-01MAS4N0NBMHE0DESME8DHEAA0','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 1 is submitted. There is nothing more to do.","task_id":"tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ","number":1,"state":"submitted","run_id":"rn-01MAS4N0K9RH1XNB4TVSCVFZQ0","assignment_id":"as-01MAS4N0NBMHE0DESME8DHEAA1","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-1","result":"f14a285810bd396be3d28b6543cabbf47ef9412b","operation_id":"op-01MAS4N1D5CRG7E5A6KHY6WFMT"}');
INSERT INTO "receipts" VALUES(15,'op-01MAS4N1DV9TGKPZ9C8YPVDGCG',1.79828755807551097871e+09,'workspace integrate','operator','rostra workspace integrate --assignment as-01MAS4N0NBMHE0DESME8DHEAA1 --execute','9d47dcb170d27a5725c8fed26531372996d09107bbb43f988b6fae93faf07b1c','done',0,'{"schema":"rostra.workspace-integrate.v1","status":"ok","reason_code":"integrated","next_action":"close_task","message":"Landed 1 file on main, now at f14a285810bd. `validate` passed.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-1","assignment_id":"as-01MAS4N0NBMHE0DESME8DHEAA1","task_id":"tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ","target_branch":"main","result":"f14a285810bd396be3d28b6543cabbf47ef9412b","strategy":"rebase","integration_id":"ig-01MAS4N1E4T9GK3XZPWCTB7S6Q","before":"31ec5e58d09ab5ce224e8df6b399afe55e80319a","commit":"f14a285810bd396be3d28b6543cabbf47ef9412b","files":["cart.py"],"validated":true,"target_mutated":true,"operation_id":"op-01MAS4N1DV9TGKPZ9C8YPVDGCG"}');
INSERT INTO "receipts" VALUES(16,'op-01MAS4N1HCJHRNQ1HN4GEN6W3P',1.7982875581885056495e+09,'task close','operator','rostra task close 1 --summary ''The cart is in.'' --execute','f78acd9ebe22565dd704e80a70d54496568eff19ca9f70f0494ef6bbc6490582','done',0,'{"schema":"rostra.task-close.v1","status":"ok","reason_code":"task_closed","next_action":"none","message":"Closed task 1.","task_id":"tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ","number":1,"state":"closed","run_id":"rn-01MAS4N0K9RH1XNB4TVSCVFZQ0","assignment_id":"as-01MAS4N0NBMHE0DESME8DHEAA1","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-1","result":"f14a285810bd396be3d28b6543cabbf47ef9412b","operation_id":"op-01MAS4N1HCJHRNQ1HN4GEN6W3P"}');
INSERT INTO "receipts" VALUES(17,'op-01MAS4N1P4SY5WA79PVD0DT9FH',1.79828755834059476849e+09,'spawn','operator','rostra spawn worker --task 2 --coding-agent standin --execute','47da87f405abeeff4969e361996ddfd1b9280260f414bda7f064ed25cebd3163','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-2 on task 2 in pane %0. It is idle.","member":"worker-2","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MAS4N0KHWD3795AGGCH6YATY","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-2","branch":"rostra/worker-2","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MAS4N0K9RH1XNB4TVSCVFZQ0","assignment_id":"as-01MAS4N1PKSQV98YJP11B2HBDW","member_id":"mb-01MAS4N1PKSQV98YJP11B2HBDV","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MAS4N1P4SY5WA79PVD0DT9FH"}');
INSERT INTO "receipts" VALUES(18,'op-01MAS4N2CSVJ3658XV9Y32FKHS',1.79828755906564331052e+09,'spawn','operator','rostra spawn worker --task 3 --coding-agent standin --execute','1248826760d5339e9689b86ec7e68ae220fe608412df40b2528d8db8a1c00c16','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-3 on task 3 in pane %1. It is idle.","member":"worker-3","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MAS4N0KQVYZ9EVP4PDGSRSJB","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-3","branch":"rostra/worker-3","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MAS4N0K9RH1XNB4TVSCVFZQ0","assignment_id":"as-01MAS4N2DDT2HBF50KVC4QK6QV","member_id":"mb-01MAS4N2DDT2HBF50KVC4QK6QT","state":"idle","pane_id":"%1","session_mutated":true,"operation_id":"op-01MAS4N2CSVJ3658XV9Y32FKHS"}');
INSERT INTO "receipts" VALUES(19,'op-01MAS4N339D71JEA81AFHD2MBZ',1.79828755978594017036e+09,'workspace commit','mb-01MAS4N1PKSQV98YJP11B2HBDV','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as 71c0ea5bf5c8.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-2","files":["price.py"],"commit":"71c0ea5bf5c8550936388c79f890b3fb024978b7","committed":true,"operation_id":"op-01MAS4N339D71JEA81AFHD2MBZ"}');
INSERT INTO "receipts" VALUES(20,'op-01MAS4N34ZGJHQZ1KQ3SNN83P0',1.79828755984002685544e+09,'finish','mb-01MAS4N1PKSQV98YJP11B2HBDV','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 2 is submitted. There is nothing more to do.","task_id":"tk-01MAS4N0KHWD3795AGGCH6YATY","number":2,"state":"submitted","run_id":"rn-01MAS4N0K9RH1XNB4TVSCVFZQ0","assignment_id":"as-01MAS4N1PKSQV98YJP11B2HBDW","member":"worker-2","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-2","result":"71c0ea5bf5c8550936388c79f890b3fb024978b7","operation_id":"op-01MAS4N34ZGJHQZ1KQ3SNN83P0"}');
INSERT INTO "receipts" VALUES(21,'op-01MAS4N38NNJAZ6X1BJ5KVPAA5',1.79828755995758104331e+09,'member create','operator','rostra member create ada --coding-agent standin --execute','9199513aa997b7b98af12fabd5f080ddf116cdb683b09a33780f69a2f8f739f6','done',0,'{"schema":"rostra.member-create.v1","status":"ok","reason_code":"member_created","next_action":"observe_target","message":"Started ada in pane %2. It is idle.","name":"ada","backend":"standin","cwd":"/srv/shop","argv":["python3","-IS","/srv/agent.py"],"permissions":"workspace-write","enforced_by":"nothing: Rostra cannot limit this agent","account":null,"worktree":null,"branch":null,"member_id":"mb-01MAS4N38QBN6FKM7C2XH418DX","state":"idle","pane_id":"%2","session_id":null,"item_id":null,"session_mutated":true,"operation_id":"op-01MAS4N38NNJAZ6X1BJ5KVPAA5"}');
INSERT INTO "receipts" VALUES(22,'op-01MAS4N3XR6HND79GGMH7MVX3E',1.79828756063348746299e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','16d021a6ddadddb1da6e14c2c93f0d7d7781af85f49fbfa6e1be4dcc8103299e','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"handoff_delivered_to_idle_tab","next_action":"observe_target","message":"The prompt was submitted to ada.","target":"ada","member_id":"mb-01MAS4N38QBN6FKM7C2XH418DX","session_id":null,"item_id":"in-01MAS4N3Y9TM80PR0J9RJNWY9H","route":"tmux_idle","delivery_state":"submitted_exact_tab","held_because":null,"session_mutated":true,"prompt_delivered":false,"operation_id":"op-01MAS4N3XR6HND79GGMH7MVX3E"}');
INSERT INTO "receipts" VALUES(23,'op-01MAS4N44MSRK259RP5QW91R16',1.79828756085262751575e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','3f092c29330f083a7b10b9e330edf58f9afdff1ae6be76573866adf2374a6bea','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"busy_target_queued","next_action":"none","message":"Queued for ada, because a dialog waits for a person. It goes out by itself when the way is clear.","target":"ada","member_id":"mb-01MAS4N38QBN6FKM7C2XH418DX","session_id":null,"item_id":"in-01MAS4N453TXW73VQ71GY6VQDR","route":"inbox_queue","delivery_state":"queued_not_sent","held_because":"dialog_open","session_mutated":false,"prompt_delivered":false,"operation_id":"op-01MAS4N44MSRK259RP5QW91R16"}');
INSERT INTO "receipts" VALUES(24,'op-01MAS4N45P74K22RHYPCV5KERQ',1.79828756088644933696e+09,'send','operator','rostra send ada ''<message>'' --execute','be856fdb454d044e8aef60f50f2d0bf670a942c8e98252b75f0a3738f37aeb6e','done',0,'{"schema":"rostra.send.v1","status":"ok","reason_code":"message_stored","next_action":"none","message":"Stored for ada.","target":"ada","member_id":"mb-01MAS4N38QBN6FKM7C2XH418DX","cursor":3,"operation_id":"op-01MAS4N45P74K22RHYPCV5KERQ"}');
INSERT INTO "receipts" VALUES(25,'op-01MAS4N46JYX830D06YDNAG0QE',1.79828756091496634486e+09,'inbox ack','operator','rostra inbox ack 1 --execute','e9abf7cb8abf0c77e1e24df54d4170dd2034aa709240e45e9fef6760e014e0b0','done',0,'{"schema":"rostra.inbox-ack.v1","status":"ok","reason_code":"mail_acknowledged","next_action":"none","message":"Acknowledged 1 message.","cursor":1,"acknowledged":1,"operation_id":"op-01MAS4N46JYX830D06YDNAG0QE"}');
INSERT INTO "receipts" VALUES(26,'op-01MAS4N46Q80V5ZBGGSQMDC3CF',1.79828756092029595379e+09,'task close','operator','rostra task close 5 --summary ''Too early.'' --execute','d3b466eb485bec425d7aa25252c0f73425aff199084d005b03f2e6fabf88b4dd','refused',5,'{"schema":"rostra.task-close.v1","status":"blocked","reason_code":"wrong_task_state","next_action":"inspect_task","message":"Task 5 is open, not submitted. Only a submitted task can be closed; see also `rostra task cancel`.","task_id":"tk-01MAS4N0M30R2SWQ105S582N8X","state":"open","operation_id":"op-01MAS4N46Q80V5ZBGGSQMDC3CF"}');
INSERT INTO "receipts" VALUES(27,'op-01MAS4N474K9MP8NG0V4JVXJ72',1.79828756093292069437e+09,'run drive','operator','rostra run drive --coding-agent standin --execute','a138c1bf81392ae574b80504a3dd62d02472aa19d8af1407f5d86577b8833858','done',0,'{"schema":"rostra.run-drive.v1","status":"ok","reason_code":"drive_started","next_action":"observe_run","message":"The autopilot is on, with 3 unfinished tasks. Watch it in `rostra map`.","run_id":"rn-01MAS4N0K9RH1XNB4TVSCVFZQ0","state":"driving","since":1798287560.936328,"summary":"1 of 4 tasks closed","coding_agent":"standin","counts":{"open":1,"in_progress":1,"submitted":1,"closed":1,"canceled":1},"parked":[],"obstacles":[],"operation_id":"op-01MAS4N474K9MP8NG0V4JVXJ72"}');
INSERT INTO "receipts" VALUES(28,'op-01MAS4N47PFJZQCQKK5WQPK9JC',1.79828756095102643966e+09,'stop','operator','rostra stop --execute','ced5936fd217c0d10b4452ae8f62f6498d937f6ae5f4cd11625f5429626e9e3c','done',0,'{"schema":"rostra.stop.v1","status":"ok","reason_code":"run_stopped","next_action":"none","message":"Stopped 3 members. Go on later with `rostra run recover rn-01MAS4N0K9RH1XNB4TVSCVFZQ0 --reason TEXT -x`.","run_id":"rn-01MAS4N0K9RH1XNB4TVSCVFZQ0","state":"stopped","stopped":["worker-2","worker-3","ada"],"session_mutated":true,"operation_id":"op-01MAS4N47PFJZQCQKK5WQPK9JC"}');
CREATE TABLE run_projects (
    run_id TEXT NOT NULL,
    alias TEXT NOT NULL,
    root TEXT NOT NULL,
    target TEXT,
    leased INTEGER NOT NULL,
    PRIMARY KEY (run_id, root),
    UNIQUE (run_id, alias)
);
INSERT INTO "run_projects" VALUES('rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','repo','/srv/shop','main',0);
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
INSERT INTO "runs" VALUES('rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','/srv/shop','stopped',1.79828755722544097895e+09,1.79828756111631608014e+09,NULL,'{"archetype":null,"limits":{},"without_roles":[]}','58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28','0.2.0 3e66f67a c51ba48a','{"archetype":null,"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}},"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3},"fingerprint":"58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28","covered":{"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3},"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}}}}');
CREATE TABLE setbacks (
    cause TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    evidence TEXT NOT NULL,
    operation_id TEXT NOT NULL,
    counted INTEGER NOT NULL
);
INSERT INTO "setbacks" VALUES('idle:mb-01MAS4N2DDT2HBF50KVC4QK6QT','tk-01MAS4N0KQVYZ9EVP4PDGSRSJB','idle',1.79828756112555575375e+09,'It was idle.','op-01MAS4N4D5XFHMPAHBETCXSR1G',1);
CREATE TABLE snoozes (
    id TEXT PRIMARY KEY,
    until REAL NOT NULL
);
INSERT INTO "snoozes" VALUES('cleanable',1.79829116112035799026e+09);
CREATE TABLE spawns (
    run_id TEXT NOT NULL,
    member_id TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "spawns" VALUES('rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N0NBMHE0DESME8DHEAA0',1.79828755729468107221e+09);
INSERT INTO "spawns" VALUES('rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N1PKSQV98YJP11B2HBDV',1.7982875583581960201e+09);
INSERT INTO "spawns" VALUES('rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','mb-01MAS4N2DDT2HBF50KVC4QK6QT',1.79828755908786296841e+09);
CREATE TABLE task_edges (
    task_id TEXT NOT NULL,
    after_id TEXT NOT NULL,
    PRIMARY KEY (task_id, after_id)
) WITHOUT ROWID;
INSERT INTO "task_edges" VALUES('tk-01MAS4N0M30R2SWQ105S582N8X','tk-01MAS4N0KHWD3795AGGCH6YATY');
INSERT INTO "task_edges" VALUES('tk-01MAS4N0M30R2SWQ105S582N8X','tk-01MAS4N0KQVYZ9EVP4PDGSRSJB');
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
INSERT INTO "tasks" VALUES('tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',1,NULL,'Add the cart','Shop','/srv/shop','closed',0,0,'as-01MAS4N0NBMHE0DESME8DHEAA1','operator','op-01MAS4N0K7X28R9GTHT1CJ117S',1.79828755722680187225e+09,1.79828755820570492744e+09,1.79828755820559430117e+09,'The cart is in.',NULL,'Add the cart.
It''s ''quoted'', and has tests.');
INSERT INTO "tasks" VALUES('tk-01MAS4N0KHWD3795AGGCH6YATY','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',2,NULL,'Price in €','Shop','/srv/shop','submitted',0,0,'as-01MAS4N1PKSQV98YJP11B2HBDW','operator','op-01MAS4N0KF0Y26XBR0MT1S3T1E',1.79828755723338699337e+09,1.79828755985296797744e+09,NULL,NULL,NULL,'Price in €.
It''s ''quoted'', and has tests.');
INSERT INTO "tasks" VALUES('tk-01MAS4N0KQVYZ9EVP4PDGSRSJB','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',3,NULL,'Round the total','Shop','/srv/shop','in_progress',0,0,'as-01MAS4N2DDT2HBF50KVC4QK6QV','operator','op-01MAS4N0KN2DZDEDSSMTWX9FJ2',1.79828755723930358879e+09,1.79828755908720040322e+09,NULL,NULL,NULL,'Round the total.
It''s ''quoted'', and has tests.');
INSERT INTO "tasks" VALUES('tk-01MAS4N0KXG49134FZX3V44HF5','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',4,NULL,'Drop the fax','Shop','/srv/shop','canceled',0,0,NULL,'operator','op-01MAS4N0KVYAJFFXAPWVQNKEVW',1.7982875572449979782e+09,1.79828755725968408582e+09,1.79828755725960731507e+09,'No one has one.',NULL,'Drop the fax.
It''s ''quoted'', and has tests.');
INSERT INTO "tasks" VALUES('tk-01MAS4N0M30R2SWQ105S582N8X','rn-01MAS4N0K9RH1XNB4TVSCVFZQ0',5,NULL,'Ship it',NULL,'/srv/shop','open',2,0,NULL,'operator','op-01MAS4N0M148HD85374ZDFV0AN',1.79828755725104713443e+09,1.79828755725104713443e+09,NULL,NULL,NULL,'');
CREATE TABLE trusted_workspaces (
    project TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "trusted_workspaces" VALUES('/srv/shop','2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117',1.79828755715308046337e+09);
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
INSERT INTO "worktrees" VALUES('wt-01MAS4N0NA2BZMB6WBHGSNEPAW','/srv/shop','worker-1','/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-1','work','rostra/worker-1','31ec5e58d09ab5ce224e8df6b399afe55e80319a','main',20000,1.79828755729152607915e+09,'mb-01MAS4N0NBMHE0DESME8DHEAA0','ready',1.79828755731628131867e+09,'[]',NULL,'[]',NULL,0.0,0.0,0,'rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','tk-01MAS4N0KA1F6C7XCH6ERTZ8CQ',0,'f14a285810bd396be3d28b6543cabbf47ef9412b','f14a285810bd396be3d28b6543cabbf47ef9412b','f14a285810bd396be3d28b6543cabbf47ef9412b','{"verdict":"passed","tree":"3387dcd87dcf612df74e4c88c201c7f205a176e2","target_commit":"31ec5e58d09ab5ce224e8df6b399afe55e80319a","command":"echo checked","at":1798287558.1166453,"output":"checked\n"}');
INSERT INTO "worktrees" VALUES('wt-01MAS4N1PJ2ZAHR5E3DRR5H0XQ','/srv/shop','worker-2','/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-2','work','rostra/worker-2','f14a285810bd396be3d28b6543cabbf47ef9412b','main',20010,1.79828755835490369796e+09,'mb-01MAS4N1PKSQV98YJP11B2HBDV','ready',1.79828755837988567356e+09,'[]',NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','tk-01MAS4N0KHWD3795AGGCH6YATY',1,'71c0ea5bf5c8550936388c79f890b3fb024978b7',NULL,NULL,NULL);
INSERT INTO "worktrees" VALUES('wt-01MAS4N2DCBGC7650T5BXVJS50','/srv/shop','worker-3','/srv/home/.local/state/rostra/store-files/worktrees/repo-b0a8/worker-3','work','rostra/worker-3','f14a285810bd396be3d28b6543cabbf47ef9412b','main',20020,1.79828755908541417125e+09,'mb-01MAS4N2DDT2HBF50KVC4QK6QT','ready',1.79828755910781645779e+09,'[]',NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MAS4N0K9RH1XNB4TVSCVFZQ0','tk-01MAS4N0KQVYZ9EVP4PDGSRSJB',1,NULL,NULL,NULL,NULL);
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
