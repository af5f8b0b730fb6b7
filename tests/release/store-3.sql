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
INSERT INTO "account_moves" VALUES('mb-01MB9FD0W60S0SA38HJFCC5TKB','personal',1);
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
INSERT INTO "activities" VALUES('mb-01MB9FD0W60S0SA38HJFCC5TKB','tool_call','Bash: pytest -q');
CREATE TABLE allowances (
    project TEXT NOT NULL,
    path TEXT NOT NULL,
    kind TEXT NOT NULL,
    digest TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (project, path, kind, digest)
);
INSERT INTO "allowances" VALUES('/srv/shop','.env.test','env_file','',1.79883570281869459156e+09);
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
INSERT INTO "assignments" VALUES('as-01MB9FCZ0XPBW0NTTDHXADHFXJ','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','tk-01MB9FCYY6VG2HXVSE3DMPR9T1','mb-01MB9FCZ0XPBW0NTTDHXADHFXH','worker-1','worker','work',NULL,NULL,'op-01MB9FCZ00HR31S5CTDA1B2VKE','/srv/shop','closed','All done.',NULL,0,0,1,1.79883569871719431877e+09,1.79883569974224233629e+09,'wt-01MB9FCZ0T9FKDWM1BFNEGZ1Q5',0.0);
INSERT INTO "assignments" VALUES('as-01MB9FD057AEK9AMKC0XF773CA','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6','mb-01MB9FD057AEK9AMKC0XF773C9','worker-2','worker','work',NULL,NULL,'op-01MB9FD04S8ZGTFAFPVVN4M0CE','/srv/shop','submitted','All done.',NULL,0,0,0,1.79883569987907743453e+09,1.79883570144078731543e+09,'wt-01MB9FD054XRA89NEK3J4VM59R',0.0);
INSERT INTO "assignments" VALUES('as-01MB9FD0W60S0SA38HJFCC5TKC','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','tk-01MB9FCYYG8SP8WHPGBKFEJT65','mb-01MB9FD0W60S0SA38HJFCC5TKB','worker-3','worker','work',NULL,NULL,'op-01MB9FD0VN7CZSWFZ3Q0MXHENK','/srv/shop','working',NULL,NULL,0,0,0,1.7988357006141216755e+09,1.79883570131696701047e+09,'wt-01MB9FD0W3EED17NFCA1XY3DA0',0.0);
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
INSERT INTO "checkpoints" VALUES('wt-01MB9FCZ0T9FKDWM1BFNEGZ1Q5',0,'start',1.79883569876020860678e+09,'4764fa570e4a03d4fc80f619de30c738bc8da063','95a2dd88c2cf88d02892bc474240fda5f71a16e9',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MB9FD054XRA89NEK3J4VM59R',0,'start',1.79883569992189788818e+09,'362778d5adfc4bbe94c4f7919d2fe3c653ee8829','3387dcd87dcf612df74e4c88c201c7f205a176e2',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MB9FD0W3EED17NFCA1XY3DA0',0,'start',1798835700.65614,'a9a24199536b0aaa3310cebf78ba9714e7698c32','3387dcd87dcf612df74e4c88c201c7f205a176e2',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MB9FD054XRA89NEK3J4VM59R',1,'edits',1.79883570229784679412e+09,'5db7767d8f162e864f4b66783b7eb27c027b057a','03db528f2a033d379d9b01a846cf43f27693ce24','362778d5adfc4bbe94c4f7919d2fe3c653ee8829',NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MB9FD0W3EED17NFCA1XY3DA0',1,'edits',1.79883570237953686714e+09,'40a6eea9b693d6b1385f39f267179e5ce0465934','0082b510d2083f656d97bb434af8129e028c45e0','a9a24199536b0aaa3310cebf78ba9714e7698c32',NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MB9FD0W3EED17NFCA1XY3DA0',2,'turn',1.79883570282544302939e+09,'a0426fca1594b8408b5d7e1320242dca2f40842a','0082b510d2083f656d97bb434af8129e028c45e0','40a6eea9b693d6b1385f39f267179e5ce0465934','Round the total.',NULL,NULL,1,'[]');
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
INSERT INTO "conflicts" VALUES('wt-01MB9FD054XRA89NEK3J4VM59R+wt-01MB9FD0W3EED17NFCA1XY3DA0','/srv/shop','worker-2','worker-3','["wt-01MB9FD054XRA89NEK3J4VM59R","wt-01MB9FD0W3EED17NFCA1XY3DA0"]','["mb-01MB9FD057AEK9AMKC0XF773C9","mb-01MB9FD0W60S0SA38HJFCC5TKB"]','["tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6","tk-01MB9FCYYG8SP8WHPGBKFEJT65"]',0,'["price.py"]',1.79883570154488825801e+09);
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
INSERT INTO "drives" VALUES('rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','/srv/shop','/srv/tmp/tmux-0/default','off',1.7988357025591664314e+09,1.7988357025591664314e+09,'standin','worker',1,'[{"reason_code":"run_stopped","message":"The run has stopped.","cause":"","task_id":null,"member_id":null,"verb":"run recover","arguments":{},"since":1798835702.8125668,"clears_at":null,"key":""}]');
CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    run_id TEXT,
    member_id TEXT,
    task_id TEXT,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1.79883569854100656502e+09,'config.trusted',NULL,NULL,NULL,'{"digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117"}');
INSERT INTO "events" VALUES(2,1.79883569858954143528e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"personal"}');
INSERT INTO "events" VALUES(3,1.79883569860447740549e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"personal","was":"default"}');
INSERT INTO "events" VALUES(4,1.79883569861016249656e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"work"}');
INSERT INTO "events" VALUES(5,1.7988356986181797981e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"work","was":"personal"}');
INSERT INTO "events" VALUES(6,1.79883569863038492208e+09,'run.started','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',NULL,NULL,'{"project":"/srv/shop","target":"main"}');
INSERT INTO "events" VALUES(7,1.79883569863064169888e+09,'task.created','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',NULL,'tk-01MB9FCYY6VG2HXVSE3DMPR9T1','{"number":1,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(8,1.79883569863592362404e+09,'task.created','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',NULL,'tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6','{"number":2,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(9,1.79883569864083456995e+09,'task.created','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',NULL,'tk-01MB9FCYYG8SP8WHPGBKFEJT65','{"number":3,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(10,1.79883569864554357527e+09,'task.created','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',NULL,'tk-01MB9FCYYNNSGFB1JMA0713QG8','{"number":4,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(11,1.79883569865057492257e+09,'task.created','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',NULL,'tk-01MB9FCYYTH1936E4D4Y1H31ZR','{"number":5,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(12,1.79883569865852928166e+09,'task.canceled','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',NULL,'tk-01MB9FCYYNNSGFB1JMA0713QG8','{"number":4,"state":"canceled","caller":"operator","assignment_id":null}');
INSERT INTO "events" VALUES(13,1.79883569872248482704e+09,'assignment.created','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FCZ0XPBW0NTTDHXADHFXH','tk-01MB9FCYY6VG2HXVSE3DMPR9T1','{"assignment_id":"as-01MB9FCZ0XPBW0NTTDHXADHFXJ","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(14,1.79883569872275710108e+09,'task.claimed','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FCZ0XPBW0NTTDHXADHFXH','tk-01MB9FCYY6VG2HXVSE3DMPR9T1','{"number":1,"state":"in_progress","caller":"operator","assignment_id":"as-01MB9FCZ0XPBW0NTTDHXADHFXJ"}');
INSERT INTO "events" VALUES(15,1.79883569872353672987e+09,'member.created','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FCZ0XPBW0NTTDHXADHFXH','tk-01MB9FCYY6VG2HXVSE3DMPR9T1','{"name":"worker-1","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(16,1.79883569875109410292e+09,'worktree.created',NULL,'mb-01MB9FCZ0XPBW0NTTDHXADHFXH',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-1","branch":"rostra/worker-1"}');
INSERT INTO "events" VALUES(17,1.79883569878516983982e+09,'prompt.waiting','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FCZ0XPBW0NTTDHXADHFXH',NULL,'{"item_id":"in-01MB9FCZ30WQ9BDJAGBHBGWEDS","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(18,1.79883569942559504509e+09,'member.state','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FCZ0XPBW0NTTDHXADHFXH','tk-01MB9FCYY6VG2HXVSE3DMPR9T1','{"name":"worker-1","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(19,1.7988356994270195961e+09,'assignment.started','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FCZ0XPBW0NTTDHXADHFXH','tk-01MB9FCYY6VG2HXVSE3DMPR9T1','{"assignment_id":"as-01MB9FCZ0XPBW0NTTDHXADHFXJ","state":"working"}');
INSERT INTO "events" VALUES(20,1.79883569957058405872e+09,'assignment.submitted','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FCZ0XPBW0NTTDHXADHFXH','tk-01MB9FCYY6VG2HXVSE3DMPR9T1','{"assignment_id":"as-01MB9FCZ0XPBW0NTTDHXADHFXJ","state":"submitted","result":"b4038158c572a33c6f381d203a4ebebce3dc4b23"}');
INSERT INTO "events" VALUES(21,1.79883569957095408435e+09,'task.submitted','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FCZ0XPBW0NTTDHXADHFXH','tk-01MB9FCYY6VG2HXVSE3DMPR9T1','{"number":1,"state":"submitted","caller":"mb-01MB9FCZ0XPBW0NTTDHXADHFXH","assignment_id":"as-01MB9FCZ0XPBW0NTTDHXADHFXJ"}');
INSERT INTO "events" VALUES(22,1.79883569957133340831e+09,'mail.sent','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',NULL,NULL,'{"sender":"worker-1","recipient":"operator"}');
INSERT INTO "events" VALUES(23,1.79883569971853423123e+09,'assignment.integrated','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FCZ0XPBW0NTTDHXADHFXH','tk-01MB9FCYY6VG2HXVSE3DMPR9T1','{"integrated_commit":"b4038158c572a33c6f381d203a4ebebce3dc4b23","assignment_id":"as-01MB9FCZ0XPBW0NTTDHXADHFXJ","state":"submitted"}');
INSERT INTO "events" VALUES(24,1.79883569974246335034e+09,'assignment.closed','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FCZ0XPBW0NTTDHXADHFXH','tk-01MB9FCYY6VG2HXVSE3DMPR9T1','{"assignment_id":"as-01MB9FCZ0XPBW0NTTDHXADHFXJ","state":"closed"}');
INSERT INTO "events" VALUES(25,1.79883569974304532998e+09,'task.closed','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',NULL,'tk-01MB9FCYY6VG2HXVSE3DMPR9T1','{"number":1,"state":"closed","caller":"operator","assignment_id":"as-01MB9FCZ0XPBW0NTTDHXADHFXJ"}');
INSERT INTO "events" VALUES(26,1.79883569985402369494e+09,'member.state','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FCZ0XPBW0NTTDHXADHFXH','tk-01MB9FCYY6VG2HXVSE3DMPR9T1','{"name":"worker-1","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(27,1.79883569988431262975e+09,'assignment.created','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD057AEK9AMKC0XF773C9','tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6','{"assignment_id":"as-01MB9FD057AEK9AMKC0XF773CA","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(28,1.79883569988459038734e+09,'task.claimed','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD057AEK9AMKC0XF773C9','tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6','{"number":2,"state":"in_progress","caller":"operator","assignment_id":"as-01MB9FD057AEK9AMKC0XF773CA"}');
INSERT INTO "events" VALUES(29,1.79883569988573241231e+09,'member.created','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD057AEK9AMKC0XF773C9','tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6','{"name":"worker-2","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(30,1.798835699912984848e+09,'worktree.created',NULL,'mb-01MB9FD057AEK9AMKC0XF773C9',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-2","branch":"rostra/worker-2"}');
INSERT INTO "events" VALUES(31,1.79883569994727659222e+09,'prompt.waiting','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD057AEK9AMKC0XF773C9',NULL,'{"item_id":"in-01MB9FD07ADG456TBJYGHJACKY","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(32,1.79883570059031176564e+09,'member.state','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD057AEK9AMKC0XF773C9','tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6','{"name":"worker-2","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(33,1.79883570059153342253e+09,'assignment.started','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD057AEK9AMKC0XF773C9','tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6','{"assignment_id":"as-01MB9FD057AEK9AMKC0XF773CA","state":"working"}');
INSERT INTO "events" VALUES(34,1.79883570061929917334e+09,'assignment.created','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD0W60S0SA38HJFCC5TKB','tk-01MB9FCYYG8SP8WHPGBKFEJT65','{"assignment_id":"as-01MB9FD0W60S0SA38HJFCC5TKC","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(35,1.79883570061957573892e+09,'task.claimed','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD0W60S0SA38HJFCC5TKB','tk-01MB9FCYYG8SP8WHPGBKFEJT65','{"number":3,"state":"in_progress","caller":"operator","assignment_id":"as-01MB9FD0W60S0SA38HJFCC5TKC"}');
INSERT INTO "events" VALUES(36,1.79883570062061643596e+09,'member.created','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD0W60S0SA38HJFCC5TKB','tk-01MB9FCYYG8SP8WHPGBKFEJT65','{"name":"worker-3","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(37,1.79883570064731502539e+09,'worktree.created',NULL,'mb-01MB9FD0W60S0SA38HJFCC5TKB',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-3","branch":"rostra/worker-3"}');
INSERT INTO "events" VALUES(38,1.79883570068197059634e+09,'prompt.waiting','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD0W60S0SA38HJFCC5TKB',NULL,'{"item_id":"in-01MB9FD0Y9ZGNVT21NK09Z7PP4","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(39,1.79883570131574416165e+09,'member.state','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD0W60S0SA38HJFCC5TKB','tk-01MB9FCYYG8SP8WHPGBKFEJT65','{"name":"worker-3","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(40,1.79883570131724262238e+09,'assignment.started','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD0W60S0SA38HJFCC5TKB','tk-01MB9FCYYG8SP8WHPGBKFEJT65','{"assignment_id":"as-01MB9FD0W60S0SA38HJFCC5TKC","state":"working"}');
INSERT INTO "events" VALUES(41,1.79883570144105744362e+09,'assignment.submitted','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD057AEK9AMKC0XF773C9','tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6','{"assignment_id":"as-01MB9FD057AEK9AMKC0XF773CA","state":"submitted","result":"098d22c41094db76efcce00dfbe5aad2d5726f80"}');
INSERT INTO "events" VALUES(42,1.79883570144141507153e+09,'task.submitted','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD057AEK9AMKC0XF773C9','tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6','{"number":2,"state":"submitted","caller":"mb-01MB9FD057AEK9AMKC0XF773C9","assignment_id":"as-01MB9FD057AEK9AMKC0XF773CA"}');
INSERT INTO "events" VALUES(43,1.7988357014418187141e+09,'mail.sent','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',NULL,NULL,'{"sender":"worker-2","recipient":"operator"}');
INSERT INTO "events" VALUES(44,1.79883570156449794762e+09,'workspace.conflict','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',NULL,'tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6','{"one":"worker-2","other":"worker-3","paths":["price.py"]}');
INSERT INTO "events" VALUES(45,1.79883570158172345163e+09,'member.created',NULL,'mb-01MB9FD1T8JC8E74A16Q94ASEE',NULL,'{"name":"ada","backend":"standin","role":null}');
INSERT INTO "events" VALUES(46,1.7988357022168848515e+09,'member.state',NULL,'mb-01MB9FD1T8JC8E74A16Q94ASEE',NULL,'{"name":"ada","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(47,1.79883570222734117511e+09,'prompt.waiting',NULL,'mb-01MB9FD1T8JC8E74A16Q94ASEE',NULL,'{"item_id":"in-01MB9FD2EK4P0ANSMSEXW7TWSE","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(48,1.79883570223390722273e+09,'prompt.typing',NULL,'mb-01MB9FD1T8JC8E74A16Q94ASEE',NULL,'{"item_id":"in-01MB9FD2EK4P0ANSMSEXW7TWSE","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(49,1.79883570228185677526e+09,'prompt.sent',NULL,'mb-01MB9FD1T8JC8E74A16Q94ASEE',NULL,'{"item_id":"in-01MB9FD2EK4P0ANSMSEXW7TWSE","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(50,1.79883570229256558418e+09,'member.state',NULL,'mb-01MB9FD1T8JC8E74A16Q94ASEE',NULL,'{"name":"ada","state":"waiting","was":"idle"}');
INSERT INTO "events" VALUES(51,1.79883570232670450214e+09,'prompt.typing','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD057AEK9AMKC0XF773C9',NULL,'{"item_id":"in-01MB9FD07ADG456TBJYGHJACKY","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(52,1.79883570237608146668e+09,'prompt.sent','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD057AEK9AMKC0XF773C9',NULL,'{"item_id":"in-01MB9FD07ADG456TBJYGHJACKY","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(53,1.79883570241230249407e+09,'prompt.typing','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD0W60S0SA38HJFCC5TKB',NULL,'{"item_id":"in-01MB9FD0Y9ZGNVT21NK09Z7PP4","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(54,1.79883570246213102339e+09,'prompt.sent','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD0W60S0SA38HJFCC5TKB',NULL,'{"item_id":"in-01MB9FD0Y9ZGNVT21NK09Z7PP4","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(55,1.79883570248109674449e+09,'prompt.waiting',NULL,'mb-01MB9FD1T8JC8E74A16Q94ASEE',NULL,'{"item_id":"in-01MB9FD2PGH0QM7TTF9NQ2BHYD","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(56,1.79883570249598383899e+09,'mail.sent','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD1T8JC8E74A16Q94ASEE',NULL,'{"sender":"operator","recipient":"ada"}');
INSERT INTO "events" VALUES(57,1.79883570249670982359e+09,'prompt.waiting',NULL,'mb-01MB9FD1T8JC8E74A16Q94ASEE',NULL,'{"item_id":"in-01MB9FD2Q0S531QBA2B4FDDW0X","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(58,1.79883570258849787709e+09,'drive.driving','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',NULL,NULL,'{}');
INSERT INTO "events" VALUES(59,1.79883570265782618529e+09,'worktree.removed',NULL,'mb-01MB9FCZ0XPBW0NTTDHXADHFXH',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-1","branch":"rostra/worker-1","tip":"b4038158c572a33c6f381d203a4ebebce3dc4b23"}');
INSERT INTO "events" VALUES(60,1.79883570267933464055e+09,'run.stopping','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',NULL,NULL,'{}');
INSERT INTO "events" VALUES(61,1.79883570280082917209e+09,'member.state','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD057AEK9AMKC0XF773C9','tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6','{"name":"worker-2","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(62,1.79883570280450510981e+09,'member.state','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD0W60S0SA38HJFCC5TKB','tk-01MB9FCYYG8SP8WHPGBKFEJT65','{"name":"worker-3","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(63,1.79883570280803322793e+09,'member.state',NULL,'mb-01MB9FD1T8JC8E74A16Q94ASEE',NULL,'{"name":"ada","state":"exited","was":"waiting"}');
INSERT INTO "events" VALUES(64,1.79883570280949044227e+09,'run.stopped','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',NULL,NULL,'{}');
INSERT INTO "events" VALUES(65,1.79883570281723594672e+09,'drive.attempt','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',NULL,'tk-01MB9FCYYG8SP8WHPGBKFEJT65','{"cause":"idle","attempt":1}');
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
INSERT INTO "forge_repositories" VALUES('/srv/shop','rp-01MB9FD314D7MQDXVGWYWNKGWX','{"kind":"gitea","host":"https://git.example.invalid","owner":"owner","name":"shop"}','me',3,1.79883570282102966311e+09,0.0,0,0.0,NULL);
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
INSERT INTO "hosts" VALUES('box','me@box.invalid','rostra',NULL,NULL,1.79883570281256675721e+09,NULL,'[{"id":"mb-01MB9FD1T8JC8E74A16Q94ASEE","name":"ada","backend":"standin","origin":"spawned","state":"waiting","state_since":1798835702.2924948,"reason":"a dialog is open","freshness":"CACHED","pane_id":"%2","session_id":null,"project":"/srv/shop","cwd":"/srv/shop","branch":"main","account":null,"role":null,"task_id":null,"permissions":"workspace-write","host":null,"cpu_pct":1.0,"memory_bytes":11649024,"tokens":null,"context_pct":null,"limited_until":null,"dialog_id":"dg-cfdddacd5a","exit_code":null,"unseen":false,"queued":2,"held_because":"dialog_open"}]');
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
INSERT INTO "inspections" VALUES('as-01MB9FD0W60S0SA38HJFCC5TKC 0000000000000000000000000000000000000000','tk-01MB9FCYYG8SP8WHPGBKFEJT65','["tests/a.py"]','["tests"]','["tests/a.py"]','0000000000000000000000000000000000000000000000000000000000000000','[{"reason_code":"deleted_tests","paths":["tests/a.py"],"message":"It deletes tests in tests/a.py."}]',0,0);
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
INSERT INTO "integrations" VALUES('ig-01MB9FCZW8VFM1CY5XB1NYET0K','/srv/shop','as-01MB9FCZ0XPBW0NTTDHXADHFXJ','tk-01MB9FCYY6VG2HXVSE3DMPR9T1','op-01MB9FCZW00FKNYNX99D61HY1G','b4038158c572a33c6f381d203a4ebebce3dc4b23','main','rebase',1.7988356995926542282e+09,'done','f7233557991fc99170968636e46773eb61bffc1d','b4038158c572a33c6f381d203a4ebebce3dc4b23','/srv/shop','integrated',NULL,'["cart.py"]',1.7988356997181084156e+09,'wt-01MB9FCZ0T9FKDWM1BFNEGZ1Q5','vd-01MB9FCZZ5J56BQV6SH53937PX');
CREATE TABLE issue_links (
    subject_id TEXT PRIMARY KEY,
    repository TEXT NOT NULL,
    number INTEGER NOT NULL
);
INSERT INTO "issue_links" VALUES('tk-01MB9FCYYG8SP8WHPGBKFEJT65','https://git.example.invalid/owner/shop',7);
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
INSERT INTO "items" VALUES('in-01MB9FCZ30WQ9BDJAGBHBGWEDS','mb-01MB9FCZ0XPBW0NTTDHXADHFXH','prompt','You are worker-1, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-1. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 1 (tk-01MB9FCYY6VG2HXVSE3DMPR9T1): Add the cart

Add the cart.
It''s ''quoted'', and has tests.',1.79883569878490042685e+09,NULL,NULL,'op-01MB9FCZ00HR31S5CTDA1B2VKE','operator','waiting','queued_not_sent','not_running',NULL,NULL,'0','{"home":"/srv/accounts/work","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-3","session_id":"5e55","folder":null}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB9FD07ADG456TBJYGHJACKY','mb-01MB9FD057AEK9AMKC0XF773C9','prompt','You are worker-2, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-2. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 2 (tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6): Price in €

Price in €.
It''s ''quoted'', and has tests.',1.79883569994696879386e+09,NULL,NULL,'op-01MB9FD04S8ZGTFAFPVVN4M0CE','operator','sent','submitted_exact_tab',NULL,NULL,1.79883570233882808682e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-2","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MB9FD057AEK9AMKC0XF773C9"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB9FD0Y9ZGNVT21NK09Z7PP4','mb-01MB9FD0W60S0SA38HJFCC5TKB','prompt','You are worker-3, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-3. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 3 (tk-01MB9FCYYG8SP8WHPGBKFEJT65): Round the total

Round the total.
It''s ''quoted'', and has tests.',1.79883570068166923528e+09,NULL,NULL,'op-01MB9FD0VN7CZSWFZ3Q0MXHENK','operator','sent','submitted_exact_tab',NULL,NULL,1.79883570242520689965e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-3","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MB9FD0W60S0SA38HJFCC5TKB"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB9FD2EK4P0ANSMSEXW7TWSE','mb-01MB9FD1T8JC8E74A16Q94ASEE','prompt','LAB:ask=make',1.79883570222706437114e+09,1.79892210222706437107e+09,NULL,'op-01MB9FD2EHCE58ZC93JGTY0GH5','operator','sent','submitted_exact_tab',NULL,NULL,1.79883570224545264243e+09,NULL,'{"home":"/srv/home","cwd":"/srv/shop","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MB9FD1T8JC8E74A16Q94ASEE"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB9FD2PGH0QM7TTF9NQ2BHYD','mb-01MB9FD1T8JC8E74A16Q94ASEE','prompt','Then tidy up.',1.79883570248077845569e+09,1.79892210248077845575e+09,NULL,'op-01MB9FD2P7P8HWTNQ5YQM00QT4','operator','waiting','queued_not_sent','dialog_open',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB9FD2Q0S531QBA2B4FDDW0X','mb-01MB9FD1T8JC8E74A16Q94ASEE','notice','Rostra: you have new mail. Read it with the rostra `inbox` tool (or `rostra inbox`), then `inbox_ack` it.',1.79883570249647140506e+09,NULL,'rostra:mail','op-01MB9FD2PQJXT8XYW95GTVNJMS','operator','waiting','queued_not_sent',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE launch_choices (
    project TEXT NOT NULL,
    at REAL NOT NULL,
    coding_agent TEXT NOT NULL,
    model TEXT,
    permissions TEXT NOT NULL,
    worktree INTEGER NOT NULL,
    account TEXT
);
INSERT INTO "launch_choices" VALUES('/srv/shop',1.7988357022177271843e+09,'standin',NULL,'workspace-write',0,NULL);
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
INSERT INTO "mail" VALUES(1,1.79883569957124352456e+09,'rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FCZ0XPBW0NTTDHXADHFXH','worker-1','operator','worker-1 finished task 1 (tk-01MB9FCYY6VG2HXVSE3DMPR9T1, assignment as-01MB9FCZ0XPBW0NTTDHXADHFXJ): Add the cart
Next: `workspace integrate` the assignment as-01MB9FCZ0XPBW0NTTDHXADHFXJ and `task close` the task, or `task reopen` it.

All done.','op-01MB9FCZV8W6D612GHKK9R1YJD','acknowledged','tk-01MB9FCYY6VG2HXVSE3DMPR9T1');
INSERT INTO "mail" VALUES(2,1.79883570144172883027e+09,'rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD057AEK9AMKC0XF773C9','worker-2','operator','worker-2 finished task 2 (tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6, assignment as-01MB9FD057AEK9AMKC0XF773CA): Price in €
Next: `workspace integrate` the assignment as-01MB9FD057AEK9AMKC0XF773CA and `task close` the task, or `task reopen` it.

All done.','op-01MB9FD1NPM5K1EDTHZQJ3Z3H4','read','tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6');
INSERT INTO "mail" VALUES(3,1.79883570249585270886e+09,'rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','operator','operator','mb-01MB9FD1T8JC8E74A16Q94ASEE','The schema has landed.','op-01MB9FD2PQJXT8XYW95GTVNJMS','announced',NULL);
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
INSERT INTO "member_sessions" VALUES('mb-01MB9FD0W60S0SA38HJFCC5TKB','worker-3','standin','5e55','/srv/accounts/work','/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-3','/srv/shop','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','tk-01MB9FCYYG8SP8WHPGBKFEJT65',1.79883570061409425733e+09);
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
, reason_code TEXT, start_limits TEXT NOT NULL DEFAULT '[]', endpoint TEXT, named_after_prompt INTEGER NOT NULL DEFAULT 0, started_at REAL);
INSERT INTO "members" VALUES('mb-01MB9FCZ0XPBW0NTTDHXADHFXH','worker-1','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-1','/srv/home',0.0,1.79883569871716165545e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20000","ROSTRA_ASSIGNMENT":"as-01MB9FCZ0XPBW0NTTDHXADHFXJ","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB9FCZ0XPBW0NTTDHXADHFXH/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB9FCZ0XPBW0NTTDHXADHFXH/no-push.gitconfig''"}','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','worker','tk-01MB9FCYY6VG2HXVSE3DMPR9T1',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','58-1798835698','%0',59,64,119993,1,-15,1.79883569985061740875e+09,'exited',1.79883569985389304164e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,NULL,NULL,1.79883569985389304164e+09,NULL,NULL,'[]','{}',0,1.79883569881814289097e+09);
INSERT INTO "members" VALUES('mb-01MB9FD057AEK9AMKC0XF773C9','worker-2','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-2','/srv/home',0.0,1.79883569987904834742e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20010","ROSTRA_ASSIGNMENT":"as-01MB9FD057AEK9AMKC0XF773CA","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB9FD057AEK9AMKC0XF773C9/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB9FD057AEK9AMKC0XF773C9/no-push.gitconfig''"}','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','worker','tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','246-1798835699','%0',247,252,120109,1,-15,1.79883570279727721214e+09,'exited',1798835702.80069,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'rostra/worker-2',NULL,1798835702.80069,NULL,NULL,'[]','{}',0,1.79883569997814226149e+09);
INSERT INTO "members" VALUES('mb-01MB9FD0W60S0SA38HJFCC5TKB','worker-3','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-3','/srv/home',0.0,1.79883570061409425733e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20020","ROSTRA_ASSIGNMENT":"as-01MB9FD0W60S0SA38HJFCC5TKC","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB9FD0W60S0SA38HJFCC5TKB/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB9FD0W60S0SA38HJFCC5TKB/no-push.gitconfig''"}','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','worker','tk-01MB9FCYYG8SP8WHPGBKFEJT65',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','246-1798835699','%1',296,301,120181,1,-15,1.79883570280178928376e+09,'exited',1.79883570280446314815e+09,'stopped','unknown','not_running','{"question":"Allow make?","options":["Yes","No"],"selected":null}',NULL,NULL,0,0,0,'rostra/worker-3','{"tokens":1200,"context_pct":0.6,"quota":{"windows":[{"minutes":300,"used_pct":42.5,"resets_at":1798839302.8125668}],"at":1798835702.8125668},"refused":null,"cursor":null}',1.79883570280446314815e+09,'{"at":1798835702.8125668,"cpu_seconds":1.5,"cpu_pct":2.0,"memory_bytes":1048576}',NULL,'[]','{}',0,1.79883570069814419751e+09);
INSERT INTO "members" VALUES('mb-01MB9FD1T8JC8E74A16Q94ASEE','ada','standin','spawned','/srv/shop','/srv/shop','/srv/home',0.0,1.79883570157692909241e+09,1,'workspace-write',NULL,'{}',NULL,NULL,NULL,NULL,'[]',NULL,0,1,'/srv/tmp/tmux-0/default','246-1798835699','%2',423,428,120272,1,-15,1.79883570280527496339e+09,'exited',1.7988357028079357147e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'main',NULL,1.7988357028079357147e+09,NULL,NULL,'[]','{}',0,1.79883570160814380651e+09);
CREATE TABLE notified (
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    since REAL NOT NULL,
    PRIMARY KEY (subject, kind, detail)
);
INSERT INTO "notified" VALUES('mb-01MB9FD1T8JC8E74A16Q94ASEE','waiting','dg-cfdddacd5a',1.7988357022924947739e+09);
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
INSERT INTO "pull_requests" VALUES('pr-01MB9FD315EW1T7NGJZ0N2V48P','rp-01MB9FD314D7MQDXVGWYWNKGWX','wt-01MB9FD0W3EED17NFCA1XY3DA0',8,'closed','1111111111111111111111111111111111111111','1111111111111111111111111111111111111111',NULL,'{"number":8,"url":"https://git.example.invalid/owner/shop/pulls/8","title":"Round the total","body":"Closes #7","state":"closed","draft":false,"head":"1111111111111111111111111111111111111111","head_branch":"rostra/worker-3","head_repository":"owner/shop","base_branch":"main","mergeable":true,"blocked":false,"merge_commit":null,"checks":[{"name":"tests","state":"failed","description":"2 failed","url":"","job_id":null}],"reviews":[{"author":"reviewer","state":"changes_requested"}],"comments":[{"id":"c1","author":"reviewer","body":"Round up.","path":"price.py","line":1,"standing":"writer"}],"stamp":{"pull":"","checks":""}}','[]',1.79883570282158803937e+09,1,0.0,1,'["c1"]','[]',NULL,NULL);
CREATE TABLE pushes (
    worktree_id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    remote TEXT NOT NULL,
    branch TEXT NOT NULL,
    pushed TEXT,
    pushing TEXT,
    theirs TEXT
, source TEXT);
INSERT INTO "pushes" VALUES('wt-01MB9FD0W3EED17NFCA1XY3DA0','/srv/shop','origin','rostra/worker-3','1111111111111111111111111111111111111111',NULL,NULL,NULL);
CREATE TABLE questions (
    id TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    assignment_id TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    text TEXT NOT NULL,
    asked_at REAL NOT NULL,
    answer TEXT
);
INSERT INTO "questions" VALUES('qu-1','tk-01MB9FCYYG8SP8WHPGBKFEJT65','as-01MB9FD0W60S0SA38HJFCC5TKC',0,'Tabs or spaces?',1.79883570281901097303e+09,'Spaces.');
CREATE TABLE quota_samples (
    backend TEXT NOT NULL,
    home TEXT NOT NULL,
    at REAL NOT NULL,
    windows TEXT NOT NULL,
    limited INTEGER NOT NULL,
    limited_until REAL,
    PRIMARY KEY (backend, home, limited, at)
);
INSERT INTO "quota_samples" VALUES('claude','/srv/accounts/work',1.79883570281256675721e+09,'[{"minutes":300,"used_pct":42.5,"resets_at":1798839302.8125668}]',0,NULL);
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
INSERT INTO "race_entries" VALUES('wt-01MB9FD0W3EED17NFCA1XY3DA0','/srv/shop','totals','Round the total.','standin','m1',2,0);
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
INSERT INTO "receipts" VALUES(1,'op-01MB9FCYV1SJHKPBJPHY1QZ8BM',1.79883569853016066558e+09,'config trust','operator','rostra config trust --execute','e446b4ef9afa94b9ecaf18ee32e321edae3740093b17f6760308514534e88df8','done',0,'{"schema":"rostra.config-trust.v1","status":"ok","reason_code":"workspace_trusted","next_action":"none","message":"Trusted [workspace] in /srv/shop/rostra.toml. `setup` and `validate` run as you, and `validate` runs what agents wrote, outside their sandbox.","file":"/srv/shop/rostra.toml","digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117","trusted":true,"text":"[workspace]\nvalidate = \"echo checked\"","operation_id":"op-01MB9FCYV1SJHKPBJPHY1QZ8BM"}');
INSERT INTO "receipts" VALUES(2,'op-01MB9FCYVQS60DBDWTA7NPTDEY',1.79883569855119109155e+09,'auth save','operator','rostra auth save personal --home ''<home>'' --execute','44b3ded88b2335f970386f57721dd45dce789ecfd5c14cd758dc95e9efa0a46f','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved personal. Choose it with `rostra auth use personal --coding-agent claude -x`.","backend":"claude","label":"personal","logged_in":true,"operation_id":"op-01MB9FCYVQS60DBDWTA7NPTDEY"}');
INSERT INTO "receipts" VALUES(3,'op-01MB9FCYX6TKYC0WVAGVAHM6BA',1.79883569859888863559e+09,'auth use','operator','rostra auth use personal --execute','3f4ded989fa8042e13904a68a9d0f16d3517d957a0639b93619e0a3b86648839','done',0,'{"schema":"rostra.auth-use.v1","status":"warning","reason_code":"account_selected","next_action":"none","message":"New launches of claude use personal (capacity unknown). ANTHROPIC_AUTH_TOKEN is set, and claude prefers it to the login of any account. Unset it to use the account.","backend":"claude","selected":"personal","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"default","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"warnings":["account_overridden"],"operation_id":"op-01MB9FCYX6TKYC0WVAGVAHM6BA"}');
INSERT INTO "receipts" VALUES(4,'op-01MB9FCYXGDAGF4W552E4SH89D',1.79883569860824656487e+09,'auth save','operator','rostra auth save work --home ''<home>'' --execute','0c92e88aae58c1cd83efe34eb8722dd562f2be4bc14476d2e592c46e70dd9700','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved work. Choose it with `rostra auth use work --coding-agent claude -x`.","backend":"claude","label":"work","logged_in":true,"operation_id":"op-01MB9FCYXGDAGF4W552E4SH89D"}');
INSERT INTO "receipts" VALUES(5,'op-01MB9FCYXNCCHHZX9ER4QQDXEZ',1.79883569861348628993e+09,'auth use','operator','rostra auth use work --execute','7c2147bb37fc3f9f8224d681a43d2872e4a78d6f91bd886f43aea107ae41a4d7','done',0,'{"schema":"rostra.auth-use.v1","status":"warning","reason_code":"account_selected","next_action":"none","message":"New launches of claude use work (capacity unknown). ANTHROPIC_AUTH_TOKEN is set, and claude prefers it to the login of any account. Unset it to use the account.","backend":"claude","selected":"work","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"personal","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"warnings":["account_overridden"],"operation_id":"op-01MB9FCYXNCCHHZX9ER4QQDXEZ"}');
INSERT INTO "receipts" VALUES(6,'op-01MB9FCYY3W853HGS1HAYR7JD6',1.79883569862802577014e+09,'task create','operator','rostra task create ''Add the cart'' --description ''<description>'' --group Shop --execute','1e76c0272679b5c4d1f9e7dcb6e82fc4f7c890db1eb41eeccf9a9dbf9795e815','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 1 (tk-01MB9FCYY6VG2HXVSE3DMPR9T1).","task_id":"tk-01MB9FCYY6VG2HXVSE3DMPR9T1","number":1,"state":"open","run_id":"rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB9FCYY3W853HGS1HAYR7JD6"}');
INSERT INTO "receipts" VALUES(7,'op-01MB9FCYYADHEAPJ8P57X9FNN6',1.79883569863434791564e+09,'task create','operator','rostra task create ''Price in €'' --description ''<description>'' --group Shop --execute','9da9accb2c00d18b42af4a40437d6376a2479575a9d52bee883a69df9c8ca6d2','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 2 (tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6).","task_id":"tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6","number":2,"state":"open","run_id":"rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB9FCYYADHEAPJ8P57X9FNN6"}');
INSERT INTO "receipts" VALUES(8,'op-01MB9FCYYFAQPE7X539Y1PFN0G',1.79883569863942503926e+09,'task create','operator','rostra task create ''Round the total'' --description ''<description>'' --group Shop --execute','13462443470ac30c2e00cf676f279e3b9de0dcc0691228ead025217b1fc40f19','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 3 (tk-01MB9FCYYG8SP8WHPGBKFEJT65).","task_id":"tk-01MB9FCYYG8SP8WHPGBKFEJT65","number":3,"state":"open","run_id":"rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB9FCYYFAQPE7X539Y1PFN0G"}');
INSERT INTO "receipts" VALUES(9,'op-01MB9FCYYMB8723GW9KC85MXDQ',1.79883569864418911936e+09,'task create','operator','rostra task create ''Drop the fax'' --description ''<description>'' --group Shop --execute','c7c87c3bf813faaf54cf7590756b77d9295d53e7448dad2f13fa2318c476d0b6','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 4 (tk-01MB9FCYYNNSGFB1JMA0713QG8).","task_id":"tk-01MB9FCYYNNSGFB1JMA0713QG8","number":4,"state":"open","run_id":"rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB9FCYYMB8723GW9KC85MXDQ"}');
INSERT INTO "receipts" VALUES(10,'op-01MB9FCYYR50CQBZR4WWHSDSPH',1.79883569864892768857e+09,'task create','operator','rostra task create ''Ship it'' --after 2 --after 3 --execute','82f160b4b8d93ab759ff8dc9e5edcaa2af2d48c1065bf14d1ecedb4422a80b81','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 5 (tk-01MB9FCYYTH1936E4D4Y1H31ZR). It waits for 2 tasks.","task_id":"tk-01MB9FCYYTH1936E4D4Y1H31ZR","number":5,"state":"open","run_id":"rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB9FCYYR50CQBZR4WWHSDSPH"}');
INSERT INTO "receipts" VALUES(11,'op-01MB9FCYZ0AW44NTX51YNSKQ6G',1.79883569865670776364e+09,'task cancel','operator','rostra task cancel 4 --reason ''No one has one.'' --execute','e5cd44897995587be2acd796e1492469c2b52eea3c6fb51dea27604bd134919c','done',0,'{"schema":"rostra.task-cancel.v1","status":"ok","reason_code":"task_canceled","next_action":"none","message":"Canceled task 4.","task_id":"tk-01MB9FCYYNNSGFB1JMA0713QG8","number":4,"state":"canceled","run_id":"rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB9FCYZ0AW44NTX51YNSKQ6G"}');
INSERT INTO "receipts" VALUES(12,'op-01MB9FCZ00HR31S5CTDA1B2VKE',1.79883569868890643124e+09,'spawn','operator','rostra spawn worker --task 1 --coding-agent standin --execute','cc422c823ebfcff7d6d61fecae29fcffda33abdd0841f1d9c6535d12c931a54c','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-1 on task 1 in pane %0. It is idle.","member":"worker-1","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MB9FCYY6VG2HXVSE3DMPR9T1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-1","branch":"rostra/worker-1","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1","assignment_id":"as-01MB9FCZ0XPBW0NTTDHXADHFXJ","member_id":"mb-01MB9FCZ0XPBW0NTTDHXADHFXH","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MB9FCZ00HR31S5CTDA1B2VKE"}');
INSERT INTO "receipts" VALUES(13,'op-01MB9FCZQMWSV04DB9M1BTSC6Y',1.79883569944463777537e+09,'workspace commit','mb-01MB9FCZ0XPBW0NTTDHXADHFXH','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as b4038158c572.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-1","files":["cart.py"],"commit":"b4038158c572a33c6f381d203a4ebebce3dc4b23","committed":true,"change_id":null,"operation_id":"op-01MB9FCZQMWSV04DB9M1BTSC6Y"}');
INSERT INTO "receipts" VALUES(14,'op-01MB9FCZV8W6D612GHKK9R1YJD',1.79883569956093358993e+09,'finish','mb-01MB9FCZ0XPBW0NTTDHXADHFXH','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 1 is submitted. There is nothing more to do.","task_id":"tk-01MB9FCYY6VG2HXVSE3DMPR9T1","number":1,"state":"submitted","run_id":"rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1","assignment_id":"as-01MB9FCZ0XPBW0NTTDHXADHFXJ","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-1","result":"b4038158c572a33c6f381d203a4ebebce3dc4b23","operation_id":"op-01MB9FCZV8W6D612GHKK9R1YJD"}');
INSERT INTO "receipts" VALUES(15,'op-01MB9FCZW00FKNYNX99D61HY1G',1.79883569958451437946e+09,'workspace integrate','operator','rostra workspace integrate --assignment as-01MB9FCZ0XPBW0NTTDHXADHFXJ --execute','c109c9da20098face6af03e762841ad14188896a64e910b3be19571d50a3a1cd','done',0,'{"schema":"rostra.workspace-integrate.v1","status":"ok","reason_code":"integrated","next_action":"close_task","message":"Landed 1 file on main, now at b4038158c572. `validate` passed.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-1","assignment_id":"as-01MB9FCZ0XPBW0NTTDHXADHFXJ","task_id":"tk-01MB9FCYY6VG2HXVSE3DMPR9T1","target_branch":"main","result":"b4038158c572a33c6f381d203a4ebebce3dc4b23","strategy":"rebase","change_id":"ch-4340c1c9f0cb1826","integration_id":"ig-01MB9FCZW8VFM1CY5XB1NYET0K","before":"f7233557991fc99170968636e46773eb61bffc1d","commit":"b4038158c572a33c6f381d203a4ebebce3dc4b23","files":["cart.py"],"withheld":[],"validated":true,"target_mutated":true,"committed":[],"commit_message":null,"stopped":[],"removed":false,"ignored":[],"operation_id":"op-01MB9FCZW00FKNYNX99D61HY1G"}');
INSERT INTO "receipts" VALUES(16,'op-01MB9FD00DMKH33YTNHW7YAMJZ',1.79883569972545695305e+09,'task close','operator','rostra task close 1 --summary ''The cart is in.'' --execute','f78acd9ebe22565dd704e80a70d54496568eff19ca9f70f0494ef6bbc6490582','done',0,'{"schema":"rostra.task-close.v1","status":"ok","reason_code":"task_closed","next_action":"none","message":"Closed task 1.","task_id":"tk-01MB9FCYY6VG2HXVSE3DMPR9T1","number":1,"state":"closed","run_id":"rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1","assignment_id":"as-01MB9FCZ0XPBW0NTTDHXADHFXJ","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-1","result":"b4038158c572a33c6f381d203a4ebebce3dc4b23","operation_id":"op-01MB9FD00DMKH33YTNHW7YAMJZ"}');
INSERT INTO "receipts" VALUES(17,'op-01MB9FD04S8ZGTFAFPVVN4M0CE',1.7988356998660657406e+09,'spawn','operator','rostra spawn worker --task 2 --coding-agent standin --execute','47da87f405abeeff4969e361996ddfd1b9280260f414bda7f064ed25cebd3163','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-2 on task 2 in pane %0. It is idle.","member":"worker-2","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-2","branch":"rostra/worker-2","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1","assignment_id":"as-01MB9FD057AEK9AMKC0XF773CA","member_id":"mb-01MB9FD057AEK9AMKC0XF773C9","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MB9FD04S8ZGTFAFPVVN4M0CE"}');
INSERT INTO "receipts" VALUES(18,'op-01MB9FD0VN7CZSWFZ3Q0MXHENK',1.79883570059715509415e+09,'spawn','operator','rostra spawn worker --task 3 --coding-agent standin --execute','1248826760d5339e9689b86ec7e68ae220fe608412df40b2528d8db8a1c00c16','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-3 on task 3 in pane %1. It is idle.","member":"worker-3","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MB9FCYYG8SP8WHPGBKFEJT65","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-3","branch":"rostra/worker-3","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1","assignment_id":"as-01MB9FD0W60S0SA38HJFCC5TKC","member_id":"mb-01MB9FD0W60S0SA38HJFCC5TKB","state":"idle","pane_id":"%1","session_mutated":true,"operation_id":"op-01MB9FD0VN7CZSWFZ3Q0MXHENK"}');
INSERT INTO "receipts" VALUES(19,'op-01MB9FD1JC21E3N1VWAECWNHKP',1.79883570132444334027e+09,'workspace commit','mb-01MB9FD057AEK9AMKC0XF773C9','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as 098d22c41094.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-2","files":["price.py"],"commit":"098d22c41094db76efcce00dfbe5aad2d5726f80","committed":true,"change_id":null,"operation_id":"op-01MB9FD1JC21E3N1VWAECWNHKP"}');
INSERT INTO "receipts" VALUES(20,'op-01MB9FD1NPM5K1EDTHZQJ3Z3H4',1.7988357014309477806e+09,'finish','mb-01MB9FD057AEK9AMKC0XF773C9','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 2 is submitted. There is nothing more to do.","task_id":"tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6","number":2,"state":"submitted","run_id":"rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1","assignment_id":"as-01MB9FD057AEK9AMKC0XF773CA","member":"worker-2","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-2","result":"098d22c41094db76efcce00dfbe5aad2d5726f80","operation_id":"op-01MB9FD1NPM5K1EDTHZQJ3Z3H4"}');
INSERT INTO "receipts" VALUES(21,'op-01MB9FD1T7YFPEMVN9E14BQ9BE',1.7988357015753946304e+09,'member create','operator','rostra member create ada --coding-agent standin --execute','9199513aa997b7b98af12fabd5f080ddf116cdb683b09a33780f69a2f8f739f6','done',0,'{"schema":"rostra.member-create.v1","status":"ok","reason_code":"member_created","next_action":"observe_target","message":"Started ada in pane %2. It is idle.","name":"ada","backend":"standin","cwd":"/srv/shop","argv":["python3","-IS","/srv/agent.py"],"permissions":"workspace-write","enforced_by":"nothing: Rostra cannot limit this agent","account":null,"worktree":null,"branch":null,"base":null,"member_id":"mb-01MB9FD1T8JC8E74A16Q94ASEE","state":"idle","pane_id":"%2","session_id":null,"item_id":null,"session_mutated":true,"operation_id":"op-01MB9FD1T7YFPEMVN9E14BQ9BE"}');
INSERT INTO "receipts" VALUES(22,'op-01MB9FD2EHCE58ZC93JGTY0GH5',1.79883570222539806364e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','16d021a6ddadddb1da6e14c2c93f0d7d7781af85f49fbfa6e1be4dcc8103299e','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"handoff_delivered_to_idle_tab","next_action":"observe_target","message":"The prompt was submitted to ada.","target":"ada","member_id":"mb-01MB9FD1T8JC8E74A16Q94ASEE","session_id":null,"item_id":"in-01MB9FD2EK4P0ANSMSEXW7TWSE","route":"tmux_idle","delivery_state":"submitted_exact_tab","held_because":null,"session_mutated":true,"prompt_delivered":false,"operation_id":"op-01MB9FD2EHCE58ZC93JGTY0GH5"}');
INSERT INTO "receipts" VALUES(23,'op-01MB9FD2P7P8HWTNQ5YQM00QT4',1.79883570247199392313e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','3f092c29330f083a7b10b9e330edf58f9afdff1ae6be76573866adf2374a6bea','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"busy_target_queued","next_action":"none","message":"Queued for ada, because a dialog waits for a person. It goes out by itself when the way is clear.","target":"ada","member_id":"mb-01MB9FD1T8JC8E74A16Q94ASEE","session_id":null,"item_id":"in-01MB9FD2PGH0QM7TTF9NQ2BHYD","route":"inbox_queue","delivery_state":"queued_not_sent","held_because":"dialog_open","session_mutated":false,"prompt_delivered":false,"operation_id":"op-01MB9FD2P7P8HWTNQ5YQM00QT4"}');
INSERT INTO "receipts" VALUES(24,'op-01MB9FD2PQJXT8XYW95GTVNJMS',1.79883570248735165592e+09,'send','operator','rostra send ada ''<message>'' --execute','be856fdb454d044e8aef60f50f2d0bf670a942c8e98252b75f0a3738f37aeb6e','done',0,'{"schema":"rostra.send.v1","status":"ok","reason_code":"message_stored","next_action":"none","message":"Stored for ada.","target":"ada","member_id":"mb-01MB9FD1T8JC8E74A16Q94ASEE","cursor":3,"operation_id":"op-01MB9FD2PQJXT8XYW95GTVNJMS"}');
INSERT INTO "receipts" VALUES(25,'op-01MB9FD2QAJ0ZK45KBTVWGP98G',1.79883570250715041165e+09,'inbox ack','operator','rostra inbox ack 1 --execute','e9abf7cb8abf0c77e1e24df54d4170dd2034aa709240e45e9fef6760e014e0b0','done',0,'{"schema":"rostra.inbox-ack.v1","status":"ok","reason_code":"mail_acknowledged","next_action":"none","message":"Acknowledged 1 message.","cursor":1,"acknowledged":1,"unread":0,"operation_id":"op-01MB9FD2QAJ0ZK45KBTVWGP98G"}');
INSERT INTO "receipts" VALUES(26,'op-01MB9FD2QFX6KB3N3ZZ1ZFBXQ1',1.79883570251130819319e+09,'task close','operator','rostra task close 5 --summary ''Too early.'' --execute','d3b466eb485bec425d7aa25252c0f73425aff199084d005b03f2e6fabf88b4dd','refused',5,'{"schema":"rostra.task-close.v1","status":"blocked","reason_code":"wrong_task_state","next_action":"inspect_task","message":"Task 5 is open, not submitted. Only a submitted task can be closed; see also `rostra task cancel`.","task_id":"tk-01MB9FCYYTH1936E4D4Y1H31ZR","state":"open","operation_id":"op-01MB9FD2QFX6KB3N3ZZ1ZFBXQ1"}');
INSERT INTO "receipts" VALUES(27,'op-01MB9FD2RW5MJ0QMTJ4M7FK2N5',1.79883570255641269688e+09,'run drive','operator','rostra run drive --coding-agent standin --execute','a138c1bf81392ae574b80504a3dd62d02472aa19d8af1407f5d86577b8833858','done',0,'{"schema":"rostra.run-drive.v1","status":"ok","reason_code":"drive_started","next_action":"observe_run","message":"The autopilot is on, with 3 unfinished tasks. Watch it in `rostra map`.","run_id":"rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1","state":"driving","since":1798835702.5591664,"summary":"1 of 4 tasks closed","coding_agent":"standin","counts":{"open":1,"in_progress":1,"submitted":1,"closed":1,"canceled":1},"parked":[],"obstacles":[],"preflight":[{"check":"sandbox","status":"ok","message":"standin runs as you have set it up, unconfined."},{"check":"budget","status":"ok","message":"No budget is set in [drive]."}],"operation_id":"op-01MB9FD2RW5MJ0QMTJ4M7FK2N5"}');
INSERT INTO "receipts" VALUES(28,'op-01MB9FD2TEJ7A1AVWGYJWB5E44',1.79883570260626888277e+09,'workspace discard','operator','rostra workspace discard worker-1 --execute','776efa695672ebee5113a7e0e081c457e3c6234a0af442ede32b8113272b8373','done',0,'{"schema":"rostra.workspace-discard.v1","status":"ok","reason_code":"worktree_discarded","next_action":"none","message":"Removed the worktree worker-1. `rostra workspace restore worker-1 -x` brings it back, for up to 14 days.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-1","branch":"rostra/worker-1","stopped":[],"files":[],"session_mutated":false,"operation_id":"op-01MB9FD2TEJ7A1AVWGYJWB5E44"}');
INSERT INTO "receipts" VALUES(29,'op-01MB9FD2WD9QFXN69QX1YHSWWB',1.7988357026701679229e+09,'stop','operator','rostra stop --execute','ced5936fd217c0d10b4452ae8f62f6498d937f6ae5f4cd11625f5429626e9e3c','done',0,'{"schema":"rostra.stop.v1","status":"ok","reason_code":"run_stopped","next_action":"none","message":"Stopped 3 members. Go on later with `rostra run recover rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1 --reason TEXT -x`.","run_id":"rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1","state":"stopped","stopped":["worker-2","worker-3","ada"],"session_mutated":true,"operation_id":"op-01MB9FD2WD9QFXN69QX1YHSWWB"}');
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
INSERT INTO "removed_worktrees" VALUES('wt-01MB9FCZ0T9FKDWM1BFNEGZ1Q5','kept',1.7988357026255044937e+09,'op-01MB9FD2TEJ7A1AVWGYJWB5E44','ready','worker-1','b4038158c572a33c6f381d203a4ebebce3dc4b23','b4038158c572a33c6f381d203a4ebebce3dc4b23','[]',NULL,NULL);
CREATE TABLE run_projects (
    run_id TEXT NOT NULL,
    alias TEXT NOT NULL,
    root TEXT NOT NULL,
    target TEXT,
    leased INTEGER NOT NULL,
    PRIMARY KEY (run_id, root),
    UNIQUE (run_id, alias)
);
INSERT INTO "run_projects" VALUES('rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','repo','/srv/shop','main',0);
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
INSERT INTO "runs" VALUES('rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','/srv/shop','stopped',1.79883569862905716898e+09,1.79883570280946755411e+09,NULL,'{"archetype":null,"limits":{},"without_roles":[]}','58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28','0.3.0 c66dfd07 c51ba48a','{"archetype":null,"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}},"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3,"land":"local","merge":false,"review":false,"hold":[],"hold_checks":true,"switch_backend":false,"failures_in_a_row":5,"task_usd":null,"task_tokens":null,"task_minutes":null,"run_usd":null,"run_tokens":null,"run_minutes":null},"fingerprint":"58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28","covered":{"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3},"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}}}}',NULL,0);
CREATE TABLE setbacks (
    cause TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    evidence TEXT NOT NULL,
    operation_id TEXT NOT NULL,
    counted INTEGER NOT NULL
, target_commit TEXT);
INSERT INTO "setbacks" VALUES('idle:mb-01MB9FD0W60S0SA38HJFCC5TKB','tk-01MB9FCYYG8SP8WHPGBKFEJT65','idle',1.79883570281688809399e+09,'It was idle.','op-01MB9FD310H91XVEHJZHC3XA7C',1,NULL);
CREATE TABLE snoozes (
    id TEXT PRIMARY KEY,
    until REAL NOT NULL
);
INSERT INTO "snoozes" VALUES('cleanable',1.79883930281256675717e+09);
CREATE TABLE spawns (
    run_id TEXT NOT NULL,
    member_id TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "spawns" VALUES('rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FCZ0XPBW0NTTDHXADHFXH',1.79883569872327351568e+09);
INSERT INTO "spawns" VALUES('rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD057AEK9AMKC0XF773C9',1.79883569988542294502e+09);
INSERT INTO "spawns" VALUES('rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','mb-01MB9FD0W60S0SA38HJFCC5TKB',1.79883570062033939359e+09);
CREATE TABLE task_edges (
    task_id TEXT NOT NULL,
    after_id TEXT NOT NULL,
    PRIMARY KEY (task_id, after_id)
) WITHOUT ROWID;
INSERT INTO "task_edges" VALUES('tk-01MB9FCYYTH1936E4D4Y1H31ZR','tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6');
INSERT INTO "task_edges" VALUES('tk-01MB9FCYYTH1936E4D4Y1H31ZR','tk-01MB9FCYYG8SP8WHPGBKFEJT65');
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
INSERT INTO "tasks" VALUES('tk-01MB9FCYY6VG2HXVSE3DMPR9T1','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',1,NULL,'Add the cart','Shop','/srv/shop','closed',0,0,'as-01MB9FCZ0XPBW0NTTDHXADHFXJ','operator','op-01MB9FCYY3W853HGS1HAYR7JD6',1.79883569863016247753e+09,1.79883569974291515356e+09,1.79883569974283766745e+09,'The cart is in.',NULL,'Add the cart.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',2,NULL,'Price in €','Shop','/srv/shop','submitted',0,0,'as-01MB9FD057AEK9AMKC0XF773CA','operator','op-01MB9FCYYADHEAPJ8P57X9FNN6',1.79883569863566064833e+09,1.79883570144134783742e+09,NULL,NULL,NULL,'Price in €.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB9FCYYG8SP8WHPGBKFEJT65','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',3,NULL,'Round the total','Shop','/srv/shop','in_progress',0,0,'as-01MB9FD0W60S0SA38HJFCC5TKC','operator','op-01MB9FCYYFAQPE7X539Y1PFN0G',1.79883569864056348797e+09,1.79883570061950397492e+09,NULL,NULL,NULL,'Round the total.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB9FCYYNNSGFB1JMA0713QG8','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',4,NULL,'Drop the fax','Shop','/srv/shop','canceled',0,0,NULL,'operator','op-01MB9FCYYMB8723GW9KC85MXDQ',1.79883569864529323581e+09,1.79883569865845394132e+09,1.79883569865838336939e+09,'No one has one.',NULL,'Drop the fax.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB9FCYYTH1936E4D4Y1H31ZR','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1',5,NULL,'Ship it',NULL,'/srv/shop','open',2,0,NULL,'operator','op-01MB9FCYYR50CQBZR4WWHSDSPH',1.79883569865003442762e+09,1.79883569865003442762e+09,NULL,NULL,NULL,'',NULL,NULL);
CREATE TABLE trusted_workspaces (
    project TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    at REAL NOT NULL
, settings TEXT);
INSERT INTO "trusted_workspaces" VALUES('/srv/shop','2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117',1.79883569854097795492e+09,'{"validate":"echo checked"}');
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
INSERT INTO "verdicts" VALUES('vd-01MB9FCZZ5J56BQV6SH53937PX','/srv/shop','247d8813a3f5a4f94026ef2ee195f92bc81588bf1c476f1c80cab558978f7069','validate','echo checked',1,NULL,0,'checked
',1.79883569965126323703e+09,3.3959865570068359375e-02,'wt-01MB9FCZ0T9FKDWM1BFNEGZ1Q5','3387dcd87dcf612df74e4c88c201c7f205a176e2','f7233557991fc99170968636e46773eb61bffc1d',NULL);
INSERT INTO "verdicts" VALUES('vd-1','/srv/shop',NULL,'validate','true',1,NULL,0,'',1.79883570281901097303e+09,1.0,NULL,NULL,'0000000000000000000000000000000000000000','rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1');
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
INSERT INTO "worktree_summaries" VALUES('wt-01MB9FD054XRA89NEK3J4VM59R',1,0,0,'03db528f2a033d379d9b01a846cf43f27693ce24','b4038158c572a33c6f381d203a4ebebce3dc4b23','["price.py"]','["worker-3"]',NULL);
INSERT INTO "worktree_summaries" VALUES('wt-01MB9FD0W3EED17NFCA1XY3DA0',1,0,1,'0082b510d2083f656d97bb434af8129e028c45e0',NULL,'["price.py"]','["main"]',NULL);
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
    base_on_target INTEGER NOT NULL DEFAULT 1, landings TEXT NOT NULL DEFAULT '[]', made_branch INTEGER NOT NULL DEFAULT 1, landed_elsewhere TEXT, parent_commits TEXT NOT NULL DEFAULT '[]', checkpoint_trouble TEXT);
INSERT INTO "worktrees" VALUES('wt-01MB9FCZ0T9FKDWM1BFNEGZ1Q5','/srv/shop','worker-1','/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-1','work','rostra/worker-1','f7233557991fc99170968636e46773eb61bffc1d','main',20000,1.7988356987153301239e+09,'mb-01MB9FCZ0XPBW0NTTDHXADHFXH','removed',1.79883569875119137763e+09,'[]',NULL,'[]',NULL,0.0,0.0,0,'rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','tk-01MB9FCYY6VG2HXVSE3DMPR9T1',0,'b4038158c572a33c6f381d203a4ebebce3dc4b23','b4038158c572a33c6f381d203a4ebebce3dc4b23','b4038158c572a33c6f381d203a4ebebce3dc4b23',1,'["b4038158c572a33c6f381d203a4ebebce3dc4b23"]',1,NULL,'[]',NULL);
INSERT INTO "worktrees" VALUES('wt-01MB9FD054XRA89NEK3J4VM59R','/srv/shop','worker-2','/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-2','work','rostra/worker-2','b4038158c572a33c6f381d203a4ebebce3dc4b23','main',20010,1.79883569987718868257e+09,'mb-01MB9FD057AEK9AMKC0XF773C9','ready',1.79883569991311788554e+09,'[]',NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','tk-01MB9FCYYB7XBGWE7Y9JJ0TKF6',1,'098d22c41094db76efcce00dfbe5aad2d5726f80',NULL,NULL,1,'[]',1,NULL,'[]',NULL);
INSERT INTO "worktrees" VALUES('wt-01MB9FD0W3EED17NFCA1XY3DA0','/srv/shop','worker-3','/srv/home/.local/state/rostra/store-files/worktrees/repo-fbbd/worker-3','work','rostra/worker-3','b4038158c572a33c6f381d203a4ebebce3dc4b23','main',20020,1.79883570061229062075e+09,'mb-01MB9FD0W60S0SA38HJFCC5TKB','ready',1.7988357006474339962e+09,'[]',NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MB9FCYY5QM2PQXDQ2S6JB5Q1','tk-01MB9FCYYG8SP8WHPGBKFEJT65',1,NULL,NULL,NULL,1,'[]',1,NULL,'[]',NULL);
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
