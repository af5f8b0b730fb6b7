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
INSERT INTO "account_moves" VALUES('mb-01MB9KWMYJ7KNW51677698XW4A','personal',1);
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
INSERT INTO "activities" VALUES('mb-01MB9KWMYJ7KNW51677698XW4A','tool_call','Bash: pytest -q');
CREATE TABLE allowances (
    project TEXT NOT NULL,
    path TEXT NOT NULL,
    kind TEXT NOT NULL,
    digest TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (project, path, kind, digest)
);
INSERT INTO "allowances" VALUES('/srv/shop','.env.test','env_file','',1.79884040910583448405e+09);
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
INSERT INTO "assignments" VALUES('as-01MB9KWK3ZTQ76QD019EHT6CRM','rn-01MB9KWK2CW8EZZWWZWX2985W9','tk-01MB9KWK2DV82P3K4YJENFCPZ6','mb-01MB9KWK3ZTQ76QD019EHT6CRK','worker-1','worker','work',NULL,NULL,'op-01MB9KWK3GB9QEW666B50VAB0S','/srv/shop','closed','All done.',NULL,0,0,1,1.798840405119248867e+09,1.79884040611814498894e+09,'wt-01MB9KWK3X8ET9F0JRAA642276',0.0);
INSERT INTO "assignments" VALUES('as-01MB9KWM7GJJ0D69PTVYSKZA20','rn-01MB9KWK2CW8EZZWWZWX2985W9','tk-01MB9KWK2J478WMXFFS7MYJ0GB','mb-01MB9KWM7GJJ0D69PTVYSKZA1Z','worker-2','worker','work',NULL,NULL,'op-01MB9KWM73HWSNK9P6AMHTC401','/srv/shop','submitted','All done.',NULL,0,0,0,1.79884040625677418703e+09,1.79884040781401276587e+09,'wt-01MB9KWM7EWHV064P62S9D4YNA',0.0);
INSERT INTO "assignments" VALUES('as-01MB9KWMYJ7KNW51677698XW4B','rn-01MB9KWK2CW8EZZWWZWX2985W9','tk-01MB9KWK2QV3CE7ZBFFKER94CG','mb-01MB9KWMYJ7KNW51677698XW4A','worker-3','worker','work',NULL,NULL,'op-01MB9KWMY2QDD5G524SGTRNDY0','/srv/shop','working',NULL,NULL,0,0,0,1.79884040699436211583e+09,1.7988404076942601204e+09,'wt-01MB9KWMYGP0D1PW8C8P7S2W91',0.0);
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
INSERT INTO "checkpoints" VALUES('wt-01MB9KWK3X8ET9F0JRAA642276',0,'start',1.79884040516256594652e+09,'d0c6141c84b5f57107a86f2dce94375cc46ec681','95a2dd88c2cf88d02892bc474240fda5f71a16e9',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MB9KWM7EWHV064P62S9D4YNA',0,'start',1.79884040630198478692e+09,'0817de8a4a90bfdc931eee207215fd054f15400a','3387dcd87dcf612df74e4c88c201c7f205a176e2',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MB9KWMYGP0D1PW8C8P7S2W91',0,'start',1.79884040703676986693e+09,'93466d4d51bec209500919f89c0aaa6ba5bddff4','3387dcd87dcf612df74e4c88c201c7f205a176e2',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MB9KWM7EWHV064P62S9D4YNA',1,'edits',1.79884040865556955337e+09,'8567acf0fcb27e2f8d66be171aa1f0cfa83f7807','03db528f2a033d379d9b01a846cf43f27693ce24','0817de8a4a90bfdc931eee207215fd054f15400a',NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MB9KWMYGP0D1PW8C8P7S2W91',1,'edits',1.79884040873614072797e+09,'613abcb25666a0e974c18f5f78679229853b6832','0082b510d2083f656d97bb434af8129e028c45e0','93466d4d51bec209500919f89c0aaa6ba5bddff4',NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MB9KWMYGP0D1PW8C8P7S2W91',2,'turn',1.79884040911197304723e+09,'475be358477c1d979484c844d6e18625e665fb67','0082b510d2083f656d97bb434af8129e028c45e0','613abcb25666a0e974c18f5f78679229853b6832','Round the total.',NULL,NULL,1,'[]');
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
INSERT INTO "conflicts" VALUES('wt-01MB9KWM7EWHV064P62S9D4YNA+wt-01MB9KWMYGP0D1PW8C8P7S2W91','/srv/shop','worker-2','worker-3','["wt-01MB9KWM7EWHV064P62S9D4YNA","wt-01MB9KWMYGP0D1PW8C8P7S2W91"]','["mb-01MB9KWM7GJJ0D69PTVYSKZA1Z","mb-01MB9KWMYJ7KNW51677698XW4A"]','["tk-01MB9KWK2J478WMXFFS7MYJ0GB","tk-01MB9KWK2QV3CE7ZBFFKER94CG"]',0,'["price.py"]',1.79884040791216516497e+09);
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
INSERT INTO "drives" VALUES('rn-01MB9KWK2CW8EZZWWZWX2985W9','/srv/shop','/srv/tmp/tmux-0/default','off',1.79884040887249374391e+09,1.79884040887249374391e+09,'standin','worker',1,'[{"reason_code":"run_stopped","message":"The run has stopped.","cause":"","task_id":null,"member_id":null,"verb":"run recover","arguments":{},"since":1798840409.1004562,"clears_at":null,"key":""}]');
CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    run_id TEXT,
    member_id TEXT,
    task_id TEXT,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1.79884040501894640925e+09,'config.trusted',NULL,NULL,NULL,'{"digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117"}');
INSERT INTO "events" VALUES(2,1.79884040503943586344e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"personal"}');
INSERT INTO "events" VALUES(3,1.79884040504917240141e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"personal","was":"default"}');
INSERT INTO "events" VALUES(4,1.79884040505437207222e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"work"}');
INSERT INTO "events" VALUES(5,1.79884040506189942353e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"work","was":"personal"}');
INSERT INTO "events" VALUES(6,1.7988404050694031715e+09,'run.started','rn-01MB9KWK2CW8EZZWWZWX2985W9',NULL,NULL,'{"project":"/srv/shop","target":"main"}');
INSERT INTO "events" VALUES(7,1.79884040506965613365e+09,'task.created','rn-01MB9KWK2CW8EZZWWZWX2985W9',NULL,'tk-01MB9KWK2DV82P3K4YJENFCPZ6','{"number":1,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(8,1.798840405074643135e+09,'task.created','rn-01MB9KWK2CW8EZZWWZWX2985W9',NULL,'tk-01MB9KWK2J478WMXFFS7MYJ0GB','{"number":2,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(9,1.79884040507929635044e+09,'task.created','rn-01MB9KWK2CW8EZZWWZWX2985W9',NULL,'tk-01MB9KWK2QV3CE7ZBFFKER94CG','{"number":3,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(10,1.79884040508383202553e+09,'task.created','rn-01MB9KWK2CW8EZZWWZWX2985W9',NULL,'tk-01MB9KWK2VV6DPA4V8XJP23BE6','{"number":4,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(11,1.79884040508863902096e+09,'task.created','rn-01MB9KWK2CW8EZZWWZWX2985W9',NULL,'tk-01MB9KWK306CEB0W4MN1RNA4YY','{"number":5,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(12,1.79884040509457063675e+09,'task.canceled','rn-01MB9KWK2CW8EZZWWZWX2985W9',NULL,'tk-01MB9KWK2VV6DPA4V8XJP23BE6','{"number":4,"state":"canceled","caller":"operator","assignment_id":null}');
INSERT INTO "events" VALUES(13,1.79884040512447190285e+09,'assignment.created','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWK3ZTQ76QD019EHT6CRK','tk-01MB9KWK2DV82P3K4YJENFCPZ6','{"assignment_id":"as-01MB9KWK3ZTQ76QD019EHT6CRM","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(14,1.79884040512472867965e+09,'task.claimed','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWK3ZTQ76QD019EHT6CRK','tk-01MB9KWK2DV82P3K4YJENFCPZ6','{"number":1,"state":"in_progress","caller":"operator","assignment_id":"as-01MB9KWK3ZTQ76QD019EHT6CRM"}');
INSERT INTO "events" VALUES(15,1.79884040512550353999e+09,'member.created','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWK3ZTQ76QD019EHT6CRK','tk-01MB9KWK2DV82P3K4YJENFCPZ6','{"name":"worker-1","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(16,1.79884040515342068667e+09,'worktree.created',NULL,'mb-01MB9KWK3ZTQ76QD019EHT6CRK',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-1","branch":"rostra/worker-1"}');
INSERT INTO "events" VALUES(17,1.79884040518679690361e+09,'prompt.waiting','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWK3ZTQ76QD019EHT6CRK',NULL,'{"item_id":"in-01MB9KWK62ZENRYNWJJ8TYMNTF","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(18,1.79884040582526111597e+09,'member.state','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWK3ZTQ76QD019EHT6CRK','tk-01MB9KWK2DV82P3K4YJENFCPZ6','{"name":"worker-1","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(19,1.79884040582631731029e+09,'assignment.started','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWK3ZTQ76QD019EHT6CRK','tk-01MB9KWK2DV82P3K4YJENFCPZ6','{"assignment_id":"as-01MB9KWK3ZTQ76QD019EHT6CRM","state":"working"}');
INSERT INTO "events" VALUES(20,1.79884040595176053047e+09,'assignment.submitted','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWK3ZTQ76QD019EHT6CRK','tk-01MB9KWK2DV82P3K4YJENFCPZ6','{"assignment_id":"as-01MB9KWK3ZTQ76QD019EHT6CRM","state":"submitted","result":"c500902a7217e7d2e2e8f5a1744c23092dfa28f0"}');
INSERT INTO "events" VALUES(21,1.79884040595213627817e+09,'task.submitted','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWK3ZTQ76QD019EHT6CRK','tk-01MB9KWK2DV82P3K4YJENFCPZ6','{"number":1,"state":"submitted","caller":"mb-01MB9KWK3ZTQ76QD019EHT6CRK","assignment_id":"as-01MB9KWK3ZTQ76QD019EHT6CRM"}');
INSERT INTO "events" VALUES(22,1.79884040595255827905e+09,'mail.sent','rn-01MB9KWK2CW8EZZWWZWX2985W9',NULL,NULL,'{"sender":"worker-1","recipient":"operator"}');
INSERT INTO "events" VALUES(23,1.79884040609520173079e+09,'assignment.integrated','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWK3ZTQ76QD019EHT6CRK','tk-01MB9KWK2DV82P3K4YJENFCPZ6','{"integrated_commit":"c500902a7217e7d2e2e8f5a1744c23092dfa28f0","assignment_id":"as-01MB9KWK3ZTQ76QD019EHT6CRM","state":"submitted"}');
INSERT INTO "events" VALUES(24,1.79884040611838173871e+09,'assignment.closed','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWK3ZTQ76QD019EHT6CRK','tk-01MB9KWK2DV82P3K4YJENFCPZ6','{"assignment_id":"as-01MB9KWK3ZTQ76QD019EHT6CRM","state":"closed"}');
INSERT INTO "events" VALUES(25,1.79884040611896252629e+09,'task.closed','rn-01MB9KWK2CW8EZZWWZWX2985W9',NULL,'tk-01MB9KWK2DV82P3K4YJENFCPZ6','{"number":1,"state":"closed","caller":"operator","assignment_id":"as-01MB9KWK3ZTQ76QD019EHT6CRM"}');
INSERT INTO "events" VALUES(26,1.79884040623061275485e+09,'member.state','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWK3ZTQ76QD019EHT6CRK','tk-01MB9KWK2DV82P3K4YJENFCPZ6','{"name":"worker-1","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(27,1.79884040626214599606e+09,'assignment.created','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWM7GJJ0D69PTVYSKZA1Z','tk-01MB9KWK2J478WMXFFS7MYJ0GB','{"assignment_id":"as-01MB9KWM7GJJ0D69PTVYSKZA20","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(28,1.79884040626242733005e+09,'task.claimed','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWM7GJJ0D69PTVYSKZA1Z','tk-01MB9KWK2J478WMXFFS7MYJ0GB','{"number":2,"state":"in_progress","caller":"operator","assignment_id":"as-01MB9KWM7GJJ0D69PTVYSKZA20"}');
INSERT INTO "events" VALUES(29,1.79884040626338529583e+09,'member.created','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWM7GJJ0D69PTVYSKZA1Z','tk-01MB9KWK2J478WMXFFS7MYJ0GB','{"name":"worker-2","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(30,1.79884040629250788688e+09,'worktree.created',NULL,'mb-01MB9KWM7GJJ0D69PTVYSKZA1Z',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-2","branch":"rostra/worker-2"}');
INSERT INTO "events" VALUES(31,1.79884040632802248002e+09,'prompt.waiting','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWM7GJJ0D69PTVYSKZA1Z',NULL,'{"item_id":"in-01MB9KWM9Q1H5DT08RV8C9ZZDR","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(32,1.79884040697137331963e+09,'member.state','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWM7GJJ0D69PTVYSKZA1Z','tk-01MB9KWK2J478WMXFFS7MYJ0GB','{"name":"worker-2","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(33,1.79884040697292232509e+09,'assignment.started','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWM7GJJ0D69PTVYSKZA1Z','tk-01MB9KWK2J478WMXFFS7MYJ0GB','{"assignment_id":"as-01MB9KWM7GJJ0D69PTVYSKZA20","state":"working"}');
INSERT INTO "events" VALUES(34,1.79884040699933075903e+09,'assignment.created','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWMYJ7KNW51677698XW4A','tk-01MB9KWK2QV3CE7ZBFFKER94CG','{"assignment_id":"as-01MB9KWMYJ7KNW51677698XW4B","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(35,1.79884040699958491328e+09,'task.claimed','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWMYJ7KNW51677698XW4A','tk-01MB9KWK2QV3CE7ZBFFKER94CG','{"number":3,"state":"in_progress","caller":"operator","assignment_id":"as-01MB9KWMYJ7KNW51677698XW4B"}');
INSERT INTO "events" VALUES(36,1.7988404070006401539e+09,'member.created','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWMYJ7KNW51677698XW4A','tk-01MB9KWK2QV3CE7ZBFFKER94CG','{"name":"worker-3","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(37,1.79884040702822661401e+09,'worktree.created',NULL,'mb-01MB9KWMYJ7KNW51677698XW4A',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-3","branch":"rostra/worker-3"}');
INSERT INTO "events" VALUES(38,1.79884040706142520906e+09,'prompt.waiting','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWMYJ7KNW51677698XW4A',NULL,'{"item_id":"in-01MB9KWN0N2Y5176KA6EK2J46K","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(39,1.79884040769327640529e+09,'member.state','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWMYJ7KNW51677698XW4A','tk-01MB9KWK2QV3CE7ZBFFKER94CG','{"name":"worker-3","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(40,1.79884040769451951976e+09,'assignment.started','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWMYJ7KNW51677698XW4A','tk-01MB9KWK2QV3CE7ZBFFKER94CG','{"assignment_id":"as-01MB9KWMYJ7KNW51677698XW4B","state":"working"}');
INSERT INTO "events" VALUES(41,1.79884040781427907945e+09,'assignment.submitted','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWM7GJJ0D69PTVYSKZA1Z','tk-01MB9KWK2J478WMXFFS7MYJ0GB','{"assignment_id":"as-01MB9KWM7GJJ0D69PTVYSKZA20","state":"submitted","result":"b7c86bef4d701ff2c0ba01abfeb3952be38e25e1"}');
INSERT INTO "events" VALUES(42,1.79884040781461453442e+09,'task.submitted','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWM7GJJ0D69PTVYSKZA1Z','tk-01MB9KWK2J478WMXFFS7MYJ0GB','{"number":2,"state":"submitted","caller":"mb-01MB9KWM7GJJ0D69PTVYSKZA1Z","assignment_id":"as-01MB9KWM7GJJ0D69PTVYSKZA20"}');
INSERT INTO "events" VALUES(43,1.79884040781500482561e+09,'mail.sent','rn-01MB9KWK2CW8EZZWWZWX2985W9',NULL,NULL,'{"sender":"worker-2","recipient":"operator"}');
INSERT INTO "events" VALUES(44,1.79884040793063187599e+09,'workspace.conflict','rn-01MB9KWK2CW8EZZWWZWX2985W9',NULL,'tk-01MB9KWK2J478WMXFFS7MYJ0GB','{"one":"worker-2","other":"worker-3","paths":["price.py"]}');
INSERT INTO "events" VALUES(45,1.79884040794314336774e+09,'member.created',NULL,'mb-01MB9KWNW2TPHKVQG0MKCPJJY9',NULL,'{"name":"ada","backend":"standin","role":null}');
INSERT INTO "events" VALUES(46,1.79884040857711243626e+09,'member.state',NULL,'mb-01MB9KWNW2TPHKVQG0MKCPJJY9',NULL,'{"name":"ada","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(47,1.79884040858582901949e+09,'prompt.waiting',NULL,'mb-01MB9KWNW2TPHKVQG0MKCPJJY9',NULL,'{"item_id":"in-01MB9KWPG94Z2P762V863FEXKV","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(48,1.79884040859202575684e+09,'prompt.typing',NULL,'mb-01MB9KWNW2TPHKVQG0MKCPJJY9',NULL,'{"item_id":"in-01MB9KWPG94Z2P762V863FEXKV","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(49,1.79884040863990736004e+09,'prompt.sent',NULL,'mb-01MB9KWNW2TPHKVQG0MKCPJJY9',NULL,'{"item_id":"in-01MB9KWPG94Z2P762V863FEXKV","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(50,1.79884040865040516852e+09,'member.state',NULL,'mb-01MB9KWNW2TPHKVQG0MKCPJJY9',NULL,'{"name":"ada","state":"waiting","was":"idle"}');
INSERT INTO "events" VALUES(51,1.7988404086835315227e+09,'prompt.typing','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWM7GJJ0D69PTVYSKZA1Z',NULL,'{"item_id":"in-01MB9KWM9Q1H5DT08RV8C9ZZDR","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(52,1.79884040873290562624e+09,'prompt.sent','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWM7GJJ0D69PTVYSKZA1Z',NULL,'{"item_id":"in-01MB9KWM9Q1H5DT08RV8C9ZZDR","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(53,1.79884040876751947406e+09,'prompt.typing','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWMYJ7KNW51677698XW4A',NULL,'{"item_id":"in-01MB9KWN0N2Y5176KA6EK2J46K","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(54,1.79884040881557130814e+09,'prompt.sent','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWMYJ7KNW51677698XW4A',NULL,'{"item_id":"in-01MB9KWN0N2Y5176KA6EK2J46K","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(55,1.79884040883080506328e+09,'prompt.waiting',NULL,'mb-01MB9KWNW2TPHKVQG0MKCPJJY9',NULL,'{"item_id":"in-01MB9KWPQYSAHHKV2YAKH24VBT","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(56,1.79884040884359669683e+09,'mail.sent','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWNW2TPHKVQG0MKCPJJY9',NULL,'{"sender":"operator","recipient":"ada"}');
INSERT INTO "events" VALUES(57,1.79884040884426736834e+09,'prompt.waiting',NULL,'mb-01MB9KWNW2TPHKVQG0MKCPJJY9',NULL,'{"item_id":"in-01MB9KWPRC92ZD9CSEE4PD5Y62","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(58,1.79884040889543533325e+09,'drive.driving','rn-01MB9KWK2CW8EZZWWZWX2985W9',NULL,NULL,'{}');
INSERT INTO "events" VALUES(59,1.79884040895413041113e+09,'worktree.removed',NULL,'mb-01MB9KWK3ZTQ76QD019EHT6CRK',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-1","branch":"rostra/worker-1","tip":"c500902a7217e7d2e2e8f5a1744c23092dfa28f0"}');
INSERT INTO "events" VALUES(60,1.79884040896977758406e+09,'run.stopping','rn-01MB9KWK2CW8EZZWWZWX2985W9',NULL,NULL,'{}');
INSERT INTO "events" VALUES(61,1.7988404090896713734e+09,'member.state','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWM7GJJ0D69PTVYSKZA1Z','tk-01MB9KWK2J478WMXFFS7MYJ0GB','{"name":"worker-2","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(62,1.79884040909321093557e+09,'member.state','rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWMYJ7KNW51677698XW4A','tk-01MB9KWK2QV3CE7ZBFFKER94CG','{"name":"worker-3","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(63,1.79884040909652590748e+09,'member.state',NULL,'mb-01MB9KWNW2TPHKVQG0MKCPJJY9',NULL,'{"name":"ada","state":"exited","was":"waiting"}');
INSERT INTO "events" VALUES(64,1.7988404090981855392e+09,'run.stopped','rn-01MB9KWK2CW8EZZWWZWX2985W9',NULL,NULL,'{}');
INSERT INTO "events" VALUES(65,1.79884040910463380812e+09,'drive.attempt','rn-01MB9KWK2CW8EZZWWZWX2985W9',NULL,'tk-01MB9KWK2QV3CE7ZBFFKER94CG','{"cause":"idle","attempt":1}');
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
INSERT INTO "forge_repositories" VALUES('/srv/shop','rp-01MB9KWQ0K0R96GK97TN77FAZ3','{"kind":"gitea","host":"https://git.example.invalid","owner":"owner","name":"shop"}','me',3,1.79884040910796284677e+09,0.0,0,0.0,NULL,'R1','[]');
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
INSERT INTO "hosts" VALUES('box','me@box.invalid','rostra',NULL,NULL,1.79884040910045623785e+09,NULL,'[{"id":"mb-01MB9KWNW2TPHKVQG0MKCPJJY9","name":"ada","backend":"standin","origin":"spawned","state":"waiting","state_since":1798840408.6503284,"reason":"a dialog is open","freshness":"CACHED","pane_id":"%2","session_id":null,"project":"/srv/shop","cwd":"/srv/shop","branch":"main","account":null,"role":null,"task_id":null,"permissions":"workspace-write","host":null,"cpu_pct":1.0,"memory_bytes":11673600,"tokens":null,"context_pct":null,"limited_until":null,"dialog_id":"dg-cfdddacd5a","exit_code":null,"unseen":false,"queued":2,"held_because":"dialog_open"}]');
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
INSERT INTO "inspections" VALUES('as-01MB9KWMYJ7KNW51677698XW4B 0000000000000000000000000000000000000000','tk-01MB9KWK2QV3CE7ZBFFKER94CG','["tests/a.py"]','["tests"]','["tests/a.py"]','0000000000000000000000000000000000000000000000000000000000000000','[{"reason_code":"deleted_tests","paths":["tests/a.py"],"message":"It deletes tests in tests/a.py."}]',0,0);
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
INSERT INTO "integrations" VALUES('ig-01MB9KWKYFMTETRS5H0BYXDB0H','/srv/shop','as-01MB9KWK3ZTQ76QD019EHT6CRM','tk-01MB9KWK2DV82P3K4YJENFCPZ6','op-01MB9KWKY6BCR0WM93FB6CD435','c500902a7217e7d2e2e8f5a1744c23092dfa28f0','main','rebase',1.7988404059672415256e+09,'done','8a594cd07b6f9334c30dda1fd94f80d4d0003bb6','c500902a7217e7d2e2e8f5a1744c23092dfa28f0','/srv/shop','integrated',NULL,'["cart.py"]',1.7988404060947504044e+09,'wt-01MB9KWK3X8ET9F0JRAA642276','vd-01MB9KWM1DYPWT0ZCXX5ADMNA0');
CREATE TABLE issue_links (
    subject_id TEXT PRIMARY KEY,
    repository TEXT NOT NULL,
    number INTEGER NOT NULL
);
INSERT INTO "issue_links" VALUES('tk-01MB9KWK2QV3CE7ZBFFKER94CG','https://git.example.invalid/owner/shop',7);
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
INSERT INTO "items" VALUES('in-01MB9KWK62ZENRYNWJJ8TYMNTF','mb-01MB9KWK3ZTQ76QD019EHT6CRK','prompt','You are worker-1, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-1. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 1 (tk-01MB9KWK2DV82P3K4YJENFCPZ6): Add the cart

Add the cart.
It''s ''quoted'', and has tests.',1.79884040518653416629e+09,NULL,NULL,'op-01MB9KWK3GB9QEW666B50VAB0S','operator','waiting','queued_not_sent','not_running',NULL,NULL,'0','{"home":"/srv/accounts/work","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-3","session_id":"5e55","folder":null}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB9KWM9Q1H5DT08RV8C9ZZDR','mb-01MB9KWM7GJJ0D69PTVYSKZA1Z','prompt','You are worker-2, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-2. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 2 (tk-01MB9KWK2J478WMXFFS7MYJ0GB): Price in €

Price in €.
It''s ''quoted'', and has tests.',1.79884040632770013812e+09,NULL,NULL,'op-01MB9KWM73HWSNK9P6AMHTC401','operator','sent','submitted_exact_tab',NULL,NULL,1.79884040869579195972e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-2","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MB9KWM7GJJ0D69PTVYSKZA1Z"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB9KWN0N2Y5176KA6EK2J46K','mb-01MB9KWMYJ7KNW51677698XW4A','prompt','You are worker-3, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-3. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 3 (tk-01MB9KWK2QV3CE7ZBFFKER94CG): Round the total

Round the total.
It''s ''quoted'', and has tests.',1.79884040706115674976e+09,NULL,NULL,'op-01MB9KWMY2QDD5G524SGTRNDY0','operator','sent','submitted_exact_tab',NULL,NULL,1.79884040877940154078e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-3","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MB9KWMYJ7KNW51677698XW4A"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB9KWPG94Z2P762V863FEXKV','mb-01MB9KWNW2TPHKVQG0MKCPJJY9','prompt','LAB:ask=make',1.7988404085855565071e+09,1.79892680858555650716e+09,NULL,'op-01MB9KWPG7F3C2VXECQNR4C0W8','operator','sent','submitted_exact_tab',NULL,NULL,1.79884040860378384592e+09,NULL,'{"home":"/srv/home","cwd":"/srv/shop","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MB9KWNW2TPHKVQG0MKCPJJY9"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB9KWPQYSAHHKV2YAKH24VBT','mb-01MB9KWNW2TPHKVQG0MKCPJJY9','prompt','Then tidy up.',1.79884040883050894737e+09,1.7989268088305089473e+09,NULL,'op-01MB9KWPQPNYKCV0DTV1R02YM9','operator','waiting','queued_not_sent','dialog_open',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MB9KWPRC92ZD9CSEE4PD5Y62','mb-01MB9KWNW2TPHKVQG0MKCPJJY9','notice','Rostra: you have new mail. Read it with the rostra `inbox` tool (or `rostra inbox`), then `inbox_ack` it.',1.79884040884402465819e+09,NULL,'rostra:mail','op-01MB9KWPR3CY0WV4KB8EZEMX36','operator','waiting','queued_not_sent',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE launch_choices (
    project TEXT NOT NULL,
    at REAL NOT NULL,
    coding_agent TEXT NOT NULL,
    model TEXT,
    permissions TEXT NOT NULL,
    worktree INTEGER NOT NULL,
    account TEXT
);
INSERT INTO "launch_choices" VALUES('/srv/shop',1.7988404085786209106e+09,'standin',NULL,'workspace-write',0,NULL);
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
INSERT INTO "mail" VALUES(1,1.79884040595247101778e+09,'rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWK3ZTQ76QD019EHT6CRK','worker-1','operator','worker-1 finished task 1 (tk-01MB9KWK2DV82P3K4YJENFCPZ6, assignment as-01MB9KWK3ZTQ76QD019EHT6CRM): Add the cart
Next: `workspace integrate` the assignment as-01MB9KWK3ZTQ76QD019EHT6CRM and `task close` the task, or `task reopen` it.

All done.','op-01MB9KWKXN649KDFC9P8RTJQYP','acknowledged','tk-01MB9KWK2DV82P3K4YJENFCPZ6');
INSERT INTO "mail" VALUES(2,1.79884040781491661071e+09,'rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWM7GJJ0D69PTVYSKZA1Z','worker-2','operator','worker-2 finished task 2 (tk-01MB9KWK2J478WMXFFS7MYJ0GB, assignment as-01MB9KWM7GJJ0D69PTVYSKZA20): Price in €
Next: `workspace integrate` the assignment as-01MB9KWM7GJJ0D69PTVYSKZA20 and `task close` the task, or `task reopen` it.

All done.','op-01MB9KWNQWD6NTQRJ7K1Z3BA78','read','tk-01MB9KWK2J478WMXFFS7MYJ0GB');
INSERT INTO "mail" VALUES(3,1.79884040884346437447e+09,'rn-01MB9KWK2CW8EZZWWZWX2985W9','operator','operator','mb-01MB9KWNW2TPHKVQG0MKCPJJY9','The schema has landed.','op-01MB9KWPR3CY0WV4KB8EZEMX36','announced',NULL);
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
INSERT INTO "member_sessions" VALUES('mb-01MB9KWMYJ7KNW51677698XW4A','worker-3','standin','5e55','/srv/accounts/work','/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-3','/srv/shop','rn-01MB9KWK2CW8EZZWWZWX2985W9','tk-01MB9KWK2QV3CE7ZBFFKER94CG',1.79884040699433517458e+09);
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
INSERT INTO "members" VALUES('mb-01MB9KWK3ZTQ76QD019EHT6CRK','worker-1','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-1','/srv/home',0.0,1.79884040511921477318e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20000","ROSTRA_ASSIGNMENT":"as-01MB9KWK3ZTQ76QD019EHT6CRM","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB9KWK3ZTQ76QD019EHT6CRK/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB9KWK3ZTQ76QD019EHT6CRK/no-push.gitconfig''"}','rn-01MB9KWK2CW8EZZWWZWX2985W9','worker','tk-01MB9KWK2DV82P3K4YJENFCPZ6',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','59-1798840405','%0',60,65,590633,1,-15,1.79884040622718214988e+09,'exited',1.79884040623048043253e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,NULL,NULL,1.79884040623048043253e+09,NULL,NULL,'[]','{}',0,1.79884040521814322476e+09);
INSERT INTO "members" VALUES('mb-01MB9KWM7GJJ0D69PTVYSKZA1Z','worker-2','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-2','/srv/home',0.0,1.79884040625674271581e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20010","ROSTRA_ASSIGNMENT":"as-01MB9KWM7GJJ0D69PTVYSKZA20","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB9KWM7GJJ0D69PTVYSKZA1Z/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB9KWM7GJJ0D69PTVYSKZA1Z/no-push.gitconfig''"}','rn-01MB9KWK2CW8EZZWWZWX2985W9','worker','tk-01MB9KWK2J478WMXFFS7MYJ0GB',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','248-1798840406','%0',249,254,590747,1,-15,1.7988404090862257481e+09,'exited',1.79884040908954548829e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'rostra/worker-2',NULL,1.79884040908954548829e+09,NULL,NULL,'[]','{}',0,1.79884040635814261436e+09);
INSERT INTO "members" VALUES('mb-01MB9KWMYJ7KNW51677698XW4A','worker-3','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-3','/srv/home',0.0,1.79884040699433517458e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20020","ROSTRA_ASSIGNMENT":"as-01MB9KWMYJ7KNW51677698XW4B","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB9KWMYJ7KNW51677698XW4A/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MB9KWMYJ7KNW51677698XW4A/no-push.gitconfig''"}','rn-01MB9KWK2CW8EZZWWZWX2985W9','worker','tk-01MB9KWK2QV3CE7ZBFFKER94CG',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','248-1798840406','%1',299,304,590819,1,-15,1.79884040909067869189e+09,'exited',1.79884040909316921235e+09,'stopped','unknown','not_running','{"question":"Allow make?","options":["Yes","No"],"selected":null}',NULL,NULL,0,0,0,'rostra/worker-3','{"tokens":1200,"context_pct":0.6,"quota":{"windows":[{"minutes":300,"used_pct":42.5,"resets_at":1798844009.1004562}],"at":1798840409.1004562},"refused":null,"cursor":null}',1.79884040909316921235e+09,'{"at":1798840409.1004562,"cpu_seconds":1.5,"cpu_pct":2.0,"memory_bytes":1048576}',NULL,'[]','{}',0,1.79884040707814431194e+09);
INSERT INTO "members" VALUES('mb-01MB9KWNW2TPHKVQG0MKCPJJY9','ada','standin','spawned','/srv/shop','/srv/shop','/srv/home',0.0,1.79884040793874764446e+09,1,'workspace-write',NULL,'{}',NULL,NULL,NULL,NULL,'[]',NULL,0,1,'/srv/tmp/tmux-0/default','248-1798840406','%2',426,431,590908,1,-15,1.79884040909392285342e+09,'exited',1.79884040909644699101e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'main',NULL,1.79884040909644699101e+09,NULL,NULL,'[]','{}',0,1.79884040796814417837e+09);
CREATE TABLE notified (
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    since REAL NOT NULL,
    PRIMARY KEY (subject, kind, detail)
);
INSERT INTO "notified" VALUES('mb-01MB9KWNW2TPHKVQG0MKCPJJY9','waiting','dg-cfdddacd5a',1.79884040865032839777e+09);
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
INSERT INTO "pull_requests" VALUES('pr-01MB9KWQ0MXN05XDDANDRBQB6Q','rp-01MB9KWQ0K0R96GK97TN77FAZ3','wt-01MB9KWMYGP0D1PW8C8P7S2W91',8,'closed','1111111111111111111111111111111111111111','1111111111111111111111111111111111111111',NULL,'{"number":8,"url":"https://git.example.invalid/owner/shop/pulls/8","title":"Round the total","body":"Closes #7","state":"closed","draft":false,"head":"1111111111111111111111111111111111111111","head_branch":"rostra/worker-3","head_repository":"owner/shop","base_branch":"main","mergeable":true,"merge_state":"unknown","lacked_tip":null,"has_queue":false,"queued":false,"checks_hidden":false,"head_repository_id":null,"merge_commit":null,"checks":[{"name":"tests","state":"failed","description":"2 failed","url":"","job_id":null}],"reviews":[{"author":"reviewer","state":"changes_requested","can_push":null}],"comments":[{"id":"c1","author":"reviewer","body":"Round up.","path":"price.py","line":1,"standing":"writer"}],"stamp":{"pull":"","checks":""}}','[]',1.79884040910851740837e+09,1,0.0,1,'["c1"]','[]',NULL,NULL,NULL);
CREATE TABLE pushes (
    worktree_id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    remote TEXT NOT NULL,
    branch TEXT NOT NULL,
    pushed TEXT,
    pushing TEXT,
    theirs TEXT
, source TEXT);
INSERT INTO "pushes" VALUES('wt-01MB9KWMYGP0D1PW8C8P7S2W91','/srv/shop','origin','rostra/worker-3','1111111111111111111111111111111111111111',NULL,NULL,NULL);
CREATE TABLE questions (
    id TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    assignment_id TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    text TEXT NOT NULL,
    asked_at REAL NOT NULL,
    answer TEXT
);
INSERT INTO "questions" VALUES('qu-1','tk-01MB9KWK2QV3CE7ZBFFKER94CG','as-01MB9KWMYJ7KNW51677698XW4B',0,'Tabs or spaces?',1.79884040910614085195e+09,'Spaces.');
CREATE TABLE quota_samples (
    backend TEXT NOT NULL,
    home TEXT NOT NULL,
    at REAL NOT NULL,
    windows TEXT NOT NULL,
    limited INTEGER NOT NULL,
    limited_until REAL,
    PRIMARY KEY (backend, home, limited, at)
);
INSERT INTO "quota_samples" VALUES('claude','/srv/accounts/work',1.79884040910045623785e+09,'[{"minutes":300,"used_pct":42.5,"resets_at":1798844009.1004562}]',0,NULL);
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
INSERT INTO "race_entries" VALUES('wt-01MB9KWMYGP0D1PW8C8P7S2W91','/srv/shop','totals','Round the total.','standin','m1',2,0);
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
INSERT INTO "receipts" VALUES(1,'op-01MB9KWK0HMKNQ8Z0V7NAE08TC',1.79884040500948119158e+09,'config trust','operator','rostra config trust --execute','e446b4ef9afa94b9ecaf18ee32e321edae3740093b17f6760308514534e88df8','done',0,'{"schema":"rostra.config-trust.v1","status":"ok","reason_code":"workspace_trusted","next_action":"none","message":"Trusted [workspace] in /srv/shop/rostra.toml. `validate` runs what agents wrote. When you ask for it or for `setup`, they run as you, in no sandbox.","file":"/srv/shop/rostra.toml","digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117","trusted":true,"text":"[workspace]\nvalidate = \"echo checked\"","operation_id":"op-01MB9KWK0HMKNQ8Z0V7NAE08TC"}');
INSERT INTO "receipts" VALUES(2,'op-01MB9KWK13819PSCS37WJJ60MA',1.79884040502766394615e+09,'auth save','operator','rostra auth save personal --home ''<home>'' --execute','0f9760c4bffa211630016d8f9065fafc1991c493e5f51344bbe217a81f9f620b','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved personal. Choose it with `rostra auth use personal --coding-agent claude -x`.","backend":"claude","label":"personal","logged_in":true,"operation_id":"op-01MB9KWK13819PSCS37WJJ60MA"}');
INSERT INTO "receipts" VALUES(3,'op-01MB9KWK1MPB660M873ZAKAWV7',1.79884040504421877865e+09,'auth use','operator','rostra auth use personal --execute','3f4ded989fa8042e13904a68a9d0f16d3517d957a0639b93619e0a3b86648839','done',0,'{"schema":"rostra.auth-use.v1","status":"warning","reason_code":"account_selected","next_action":"none","message":"New launches of claude use personal (capacity unknown). ANTHROPIC_AUTH_TOKEN is set, and claude prefers it to the login of any account. Unset it to use the account.","backend":"claude","selected":"personal","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"default","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"warnings":["account_overridden"],"operation_id":"op-01MB9KWK1MPB660M873ZAKAWV7"}');
INSERT INTO "receipts" VALUES(4,'op-01MB9KWK1W31CYXRJSM65VRAHC',1.79884040505266070363e+09,'auth save','operator','rostra auth save work --home ''<home>'' --execute','b82d56e651bb68a66a84f35b33c1832a6ae25197e681ddd2b73ec3d5f671b3e1','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved work. Choose it with `rostra auth use work --coding-agent claude -x`.","backend":"claude","label":"work","logged_in":true,"operation_id":"op-01MB9KWK1W31CYXRJSM65VRAHC"}');
INSERT INTO "receipts" VALUES(5,'op-01MB9KWK21X2FHWSVVA53H3RPJ',1798840405.05746,'auth use','operator','rostra auth use work --execute','7c2147bb37fc3f9f8224d681a43d2872e4a78d6f91bd886f43aea107ae41a4d7','done',0,'{"schema":"rostra.auth-use.v1","status":"warning","reason_code":"account_selected","next_action":"none","message":"New launches of claude use work (capacity unknown). ANTHROPIC_AUTH_TOKEN is set, and claude prefers it to the login of any account. Unset it to use the account.","backend":"claude","selected":"work","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"personal","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"warnings":["account_overridden"],"operation_id":"op-01MB9KWK21X2FHWSVVA53H3RPJ"}');
INSERT INTO "receipts" VALUES(6,'op-01MB9KWK2AB65BCD9HZEVGTG88',1.79884040506711792941e+09,'task create','operator','rostra task create ''Add the cart'' --description ''<description>'' --group Shop --execute','1e76c0272679b5c4d1f9e7dcb6e82fc4f7c890db1eb41eeccf9a9dbf9795e815','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 1 (tk-01MB9KWK2DV82P3K4YJENFCPZ6).","task_id":"tk-01MB9KWK2DV82P3K4YJENFCPZ6","number":1,"state":"open","run_id":"rn-01MB9KWK2CW8EZZWWZWX2985W9","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB9KWK2AB65BCD9HZEVGTG88"}');
INSERT INTO "receipts" VALUES(7,'op-01MB9KWK2HCX9V1MGS7QVHBEMA',1.79884040507319855686e+09,'task create','operator','rostra task create ''Price in €'' --description ''<description>'' --group Shop --execute','9da9accb2c00d18b42af4a40437d6376a2479575a9d52bee883a69df9c8ca6d2','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 2 (tk-01MB9KWK2J478WMXFFS7MYJ0GB).","task_id":"tk-01MB9KWK2J478WMXFFS7MYJ0GB","number":2,"state":"open","run_id":"rn-01MB9KWK2CW8EZZWWZWX2985W9","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB9KWK2HCX9V1MGS7QVHBEMA"}');
INSERT INTO "receipts" VALUES(8,'op-01MB9KWK2NRAV59SRWM6DWMW35',1.7988404050779986382e+09,'task create','operator','rostra task create ''Round the total'' --description ''<description>'' --group Shop --execute','13462443470ac30c2e00cf676f279e3b9de0dcc0691228ead025217b1fc40f19','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 3 (tk-01MB9KWK2QV3CE7ZBFFKER94CG).","task_id":"tk-01MB9KWK2QV3CE7ZBFFKER94CG","number":3,"state":"open","run_id":"rn-01MB9KWK2CW8EZZWWZWX2985W9","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB9KWK2NRAV59SRWM6DWMW35"}');
INSERT INTO "receipts" VALUES(9,'op-01MB9KWK2T4SJWSNTQHAS050HZ',1.7988404050825474262e+09,'task create','operator','rostra task create ''Drop the fax'' --description ''<description>'' --group Shop --execute','c7c87c3bf813faaf54cf7590756b77d9295d53e7448dad2f13fa2318c476d0b6','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 4 (tk-01MB9KWK2VV6DPA4V8XJP23BE6).","task_id":"tk-01MB9KWK2VV6DPA4V8XJP23BE6","number":4,"state":"open","run_id":"rn-01MB9KWK2CW8EZZWWZWX2985W9","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB9KWK2T4SJWSNTQHAS050HZ"}');
INSERT INTO "receipts" VALUES(10,'op-01MB9KWK2YDK6QBZ1ZFWNT2E51',1.7988404050870392323e+09,'task create','operator','rostra task create ''Ship it'' --after 2 --after 3 --execute','82f160b4b8d93ab759ff8dc9e5edcaa2af2d48c1065bf14d1ecedb4422a80b81','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 5 (tk-01MB9KWK306CEB0W4MN1RNA4YY). It waits for 2 tasks.","task_id":"tk-01MB9KWK306CEB0W4MN1RNA4YY","number":5,"state":"open","run_id":"rn-01MB9KWK2CW8EZZWWZWX2985W9","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB9KWK2YDK6QBZ1ZFWNT2E51"}');
INSERT INTO "receipts" VALUES(11,'op-01MB9KWK341055JZDDYYQREP81',1.798840405092798233e+09,'task cancel','operator','rostra task cancel 4 --reason ''No one has one.'' --execute','e5cd44897995587be2acd796e1492469c2b52eea3c6fb51dea27604bd134919c','done',0,'{"schema":"rostra.task-cancel.v1","status":"ok","reason_code":"task_canceled","next_action":"none","message":"Canceled task 4.","task_id":"tk-01MB9KWK2VV6DPA4V8XJP23BE6","number":4,"state":"canceled","run_id":"rn-01MB9KWK2CW8EZZWWZWX2985W9","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MB9KWK341055JZDDYYQREP81"}');
INSERT INTO "receipts" VALUES(12,'op-01MB9KWK3GB9QEW666B50VAB0S',1.79884040510419464112e+09,'spawn','operator','rostra spawn worker --task 1 --coding-agent standin --execute','cc422c823ebfcff7d6d61fecae29fcffda33abdd0841f1d9c6535d12c931a54c','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-1 on task 1 in pane %0. It is idle.","member":"worker-1","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MB9KWK2DV82P3K4YJENFCPZ6","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-1","branch":"rostra/worker-1","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MB9KWK2CW8EZZWWZWX2985W9","assignment_id":"as-01MB9KWK3ZTQ76QD019EHT6CRM","member_id":"mb-01MB9KWK3ZTQ76QD019EHT6CRK","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MB9KWK3GB9QEW666B50VAB0S"}');
INSERT INTO "receipts" VALUES(13,'op-01MB9KWKTAWQVFA8DV6FGXWNC3',1.79884040583496594431e+09,'workspace commit','mb-01MB9KWK3ZTQ76QD019EHT6CRK','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as c500902a7217.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-1","files":["cart.py"],"commit":"c500902a7217e7d2e2e8f5a1744c23092dfa28f0","committed":true,"change_id":null,"operation_id":"op-01MB9KWKTAWQVFA8DV6FGXWNC3"}');
INSERT INTO "receipts" VALUES(14,'op-01MB9KWKXN649KDFC9P8RTJQYP',1.79884040594173979761e+09,'finish','mb-01MB9KWK3ZTQ76QD019EHT6CRK','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 1 is submitted. There is nothing more to do.","task_id":"tk-01MB9KWK2DV82P3K4YJENFCPZ6","number":1,"state":"submitted","run_id":"rn-01MB9KWK2CW8EZZWWZWX2985W9","assignment_id":"as-01MB9KWK3ZTQ76QD019EHT6CRM","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-1","result":"c500902a7217e7d2e2e8f5a1744c23092dfa28f0","operation_id":"op-01MB9KWKXN649KDFC9P8RTJQYP"}');
INSERT INTO "receipts" VALUES(15,'op-01MB9KWKY6BCR0WM93FB6CD435',1.79884040595893907542e+09,'workspace integrate','operator','rostra workspace integrate --assignment as-01MB9KWK3ZTQ76QD019EHT6CRM --execute','c2c7e71b335a6496ebf44d2a76da28bad508570abe5b617f69d79adfd9f092e3','done',0,'{"schema":"rostra.workspace-integrate.v1","status":"ok","reason_code":"integrated","next_action":"close_task","message":"Landed 1 file on main, now at c500902a7217. `validate` passed.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-1","assignment_id":"as-01MB9KWK3ZTQ76QD019EHT6CRM","task_id":"tk-01MB9KWK2DV82P3K4YJENFCPZ6","target_branch":"main","result":"c500902a7217e7d2e2e8f5a1744c23092dfa28f0","strategy":"rebase","change_id":"ch-4e7fe9627cd0d873","integration_id":"ig-01MB9KWKYFMTETRS5H0BYXDB0H","before":"8a594cd07b6f9334c30dda1fd94f80d4d0003bb6","commit":"c500902a7217e7d2e2e8f5a1744c23092dfa28f0","files":["cart.py"],"withheld":[],"validated":true,"target_mutated":true,"committed":[],"commit_message":null,"stopped":[],"removed":false,"ignored":[],"operation_id":"op-01MB9KWKY6BCR0WM93FB6CD435"}');
INSERT INTO "receipts" VALUES(16,'op-01MB9KWM2NWC8G7QRPFEZKRXJP',1.79884040610140800474e+09,'task close','operator','rostra task close 1 --summary ''The cart is in.'' --execute','f78acd9ebe22565dd704e80a70d54496568eff19ca9f70f0494ef6bbc6490582','done',0,'{"schema":"rostra.task-close.v1","status":"ok","reason_code":"task_closed","next_action":"none","message":"Closed task 1.","task_id":"tk-01MB9KWK2DV82P3K4YJENFCPZ6","number":1,"state":"closed","run_id":"rn-01MB9KWK2CW8EZZWWZWX2985W9","assignment_id":"as-01MB9KWK3ZTQ76QD019EHT6CRM","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-1","result":"c500902a7217e7d2e2e8f5a1744c23092dfa28f0","operation_id":"op-01MB9KWM2NWC8G7QRPFEZKRXJP"}');
INSERT INTO "receipts" VALUES(17,'op-01MB9KWM73HWSNK9P6AMHTC401',1.79884040624348163607e+09,'spawn','operator','rostra spawn worker --task 2 --coding-agent standin --execute','47da87f405abeeff4969e361996ddfd1b9280260f414bda7f064ed25cebd3163','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-2 on task 2 in pane %0. It is idle.","member":"worker-2","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MB9KWK2J478WMXFFS7MYJ0GB","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-2","branch":"rostra/worker-2","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MB9KWK2CW8EZZWWZWX2985W9","assignment_id":"as-01MB9KWM7GJJ0D69PTVYSKZA20","member_id":"mb-01MB9KWM7GJJ0D69PTVYSKZA1Z","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MB9KWM73HWSNK9P6AMHTC401"}');
INSERT INTO "receipts" VALUES(18,'op-01MB9KWMY2QDD5G524SGTRNDY0',1.79884040697818183896e+09,'spawn','operator','rostra spawn worker --task 3 --coding-agent standin --execute','1248826760d5339e9689b86ec7e68ae220fe608412df40b2528d8db8a1c00c16','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-3 on task 3 in pane %1. It is idle.","member":"worker-3","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MB9KWK2QV3CE7ZBFFKER94CG","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-3","branch":"rostra/worker-3","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MB9KWK2CW8EZZWWZWX2985W9","assignment_id":"as-01MB9KWMYJ7KNW51677698XW4B","member_id":"mb-01MB9KWMYJ7KNW51677698XW4A","state":"idle","pane_id":"%1","session_mutated":true,"operation_id":"op-01MB9KWMY2QDD5G524SGTRNDY0"}');
INSERT INTO "receipts" VALUES(19,'op-01MB9KWNMNPG27P4MB6D2S294P',1.79884040770144844052e+09,'workspace commit','mb-01MB9KWM7GJJ0D69PTVYSKZA1Z','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as b7c86bef4d70.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-2","files":["price.py"],"commit":"b7c86bef4d701ff2c0ba01abfeb3952be38e25e1","committed":true,"change_id":null,"operation_id":"op-01MB9KWNMNPG27P4MB6D2S294P"}');
INSERT INTO "receipts" VALUES(20,'op-01MB9KWNQWD6NTQRJ7K1Z3BA78',1798840407.80481,'finish','mb-01MB9KWM7GJJ0D69PTVYSKZA1Z','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 2 is submitted. There is nothing more to do.","task_id":"tk-01MB9KWK2J478WMXFFS7MYJ0GB","number":2,"state":"submitted","run_id":"rn-01MB9KWK2CW8EZZWWZWX2985W9","assignment_id":"as-01MB9KWM7GJJ0D69PTVYSKZA20","member":"worker-2","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-2","result":"b7c86bef4d701ff2c0ba01abfeb3952be38e25e1","operation_id":"op-01MB9KWNQWD6NTQRJ7K1Z3BA78"}');
INSERT INTO "receipts" VALUES(21,'op-01MB9KWNW10HHW0F2T6MERR9WX',1.79884040793731188778e+09,'member create','operator','rostra member create ada --coding-agent standin --execute','9199513aa997b7b98af12fabd5f080ddf116cdb683b09a33780f69a2f8f739f6','done',0,'{"schema":"rostra.member-create.v1","status":"ok","reason_code":"member_created","next_action":"observe_target","message":"Started ada in pane %2. It is idle.","name":"ada","backend":"standin","cwd":"/srv/shop","argv":["python3","-IS","/srv/agent.py"],"permissions":"workspace-write","enforced_by":"nothing: Rostra cannot limit this agent","account":null,"worktree":null,"branch":null,"base":null,"member_id":"mb-01MB9KWNW2TPHKVQG0MKCPJJY9","state":"idle","pane_id":"%2","session_id":null,"item_id":null,"session_mutated":true,"operation_id":"op-01MB9KWNW10HHW0F2T6MERR9WX"}');
INSERT INTO "receipts" VALUES(22,'op-01MB9KWPG7F3C2VXECQNR4C0W8',1.79884040858402729037e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','16d021a6ddadddb1da6e14c2c93f0d7d7781af85f49fbfa6e1be4dcc8103299e','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"handoff_delivered_to_idle_tab","next_action":"observe_target","message":"The prompt was submitted to ada.","target":"ada","member_id":"mb-01MB9KWNW2TPHKVQG0MKCPJJY9","session_id":null,"item_id":"in-01MB9KWPG94Z2P762V863FEXKV","route":"tmux_idle","delivery_state":"submitted_exact_tab","held_because":null,"session_mutated":true,"prompt_delivered":false,"operation_id":"op-01MB9KWPG7F3C2VXECQNR4C0W8"}');
INSERT INTO "receipts" VALUES(23,'op-01MB9KWPQPNYKCV0DTV1R02YM9',1.79884040882264590265e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','3f092c29330f083a7b10b9e330edf58f9afdff1ae6be76573866adf2374a6bea','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"busy_target_queued","next_action":"none","message":"Queued for ada, because a dialog waits for a person. It goes out by itself when the way is clear.","target":"ada","member_id":"mb-01MB9KWNW2TPHKVQG0MKCPJJY9","session_id":null,"item_id":"in-01MB9KWPQYSAHHKV2YAKH24VBT","route":"inbox_queue","delivery_state":"queued_not_sent","held_because":"dialog_open","session_mutated":false,"prompt_delivered":false,"operation_id":"op-01MB9KWPQPNYKCV0DTV1R02YM9"}');
INSERT INTO "receipts" VALUES(24,'op-01MB9KWPR3CY0WV4KB8EZEMX36',1.79884040883569097518e+09,'send','operator','rostra send ada ''<message>'' --execute','be856fdb454d044e8aef60f50f2d0bf670a942c8e98252b75f0a3738f37aeb6e','done',0,'{"schema":"rostra.send.v1","status":"ok","reason_code":"message_stored","next_action":"none","message":"Stored for ada.","target":"ada","member_id":"mb-01MB9KWNW2TPHKVQG0MKCPJJY9","cursor":3,"operation_id":"op-01MB9KWPR3CY0WV4KB8EZEMX36"}');
INSERT INTO "receipts" VALUES(25,'op-01MB9KWPRKJ1D3FZZT3J0J1EZJ',1.79884040885210967066e+09,'inbox ack','operator','rostra inbox ack 1 --execute','e9abf7cb8abf0c77e1e24df54d4170dd2034aa709240e45e9fef6760e014e0b0','done',0,'{"schema":"rostra.inbox-ack.v1","status":"ok","reason_code":"mail_acknowledged","next_action":"none","message":"Acknowledged 1 message.","cursor":1,"acknowledged":1,"unread":0,"operation_id":"op-01MB9KWPRKJ1D3FZZT3J0J1EZJ"}');
INSERT INTO "receipts" VALUES(26,'op-01MB9KWPRQB33VSH03M1MQ2727',1.79884040885582876202e+09,'task close','operator','rostra task close 5 --summary ''Too early.'' --execute','d3b466eb485bec425d7aa25252c0f73425aff199084d005b03f2e6fabf88b4dd','refused',5,'{"schema":"rostra.task-close.v1","status":"blocked","reason_code":"wrong_task_state","next_action":"inspect_task","message":"Task 5 is open, not submitted. Only a submitted task can be closed; see also `rostra task cancel`.","task_id":"tk-01MB9KWK306CEB0W4MN1RNA4YY","state":"open","operation_id":"op-01MB9KWPRQB33VSH03M1MQ2727"}');
INSERT INTO "receipts" VALUES(27,'op-01MB9KWPS685Z96CT97H4FWXH7',1.79884040887017917628e+09,'run drive','operator','rostra run drive --coding-agent standin --execute','a138c1bf81392ae574b80504a3dd62d02472aa19d8af1407f5d86577b8833858','done',0,'{"schema":"rostra.run-drive.v1","status":"ok","reason_code":"drive_started","next_action":"observe_run","message":"The autopilot is on, with 3 unfinished tasks. Watch it in `rostra map`.","run_id":"rn-01MB9KWK2CW8EZZWWZWX2985W9","state":"driving","since":1798840408.8724937,"summary":"1 of 4 tasks closed","coding_agent":"standin","counts":{"open":1,"in_progress":1,"submitted":1,"closed":1,"canceled":1},"parked":[],"obstacles":[],"preflight":[{"check":"sandbox","status":"ok","message":"standin runs as you have set it up, unconfined."},{"check":"budget","status":"ok","message":"No budget is set in [drive]."}],"operation_id":"op-01MB9KWPS685Z96CT97H4FWXH7"}');
INSERT INTO "receipts" VALUES(28,'op-01MB9KWPTAWJT3D8C5RZ9Q71R3',1.7988404089067981243e+09,'workspace discard','operator','rostra workspace discard worker-1 --execute','776efa695672ebee5113a7e0e081c457e3c6234a0af442ede32b8113272b8373','done',0,'{"schema":"rostra.workspace-discard.v1","status":"ok","reason_code":"worktree_discarded","next_action":"none","message":"Removed the worktree worker-1. `rostra workspace restore worker-1 -x` brings it back, for up to 14 days.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-1","branch":"rostra/worker-1","stopped":[],"files":[],"session_mutated":false,"operation_id":"op-01MB9KWPTAWJT3D8C5RZ9Q71R3"}');
INSERT INTO "receipts" VALUES(29,'op-01MB9KWPW1W5TYSJEZM2RKZD58',1.7988404089618926048e+09,'stop','operator','rostra stop --execute','ced5936fd217c0d10b4452ae8f62f6498d937f6ae5f4cd11625f5429626e9e3c','done',0,'{"schema":"rostra.stop.v1","status":"ok","reason_code":"run_stopped","next_action":"none","message":"Stopped 3 members. Go on later with `rostra run recover rn-01MB9KWK2CW8EZZWWZWX2985W9 --reason TEXT -x`.","run_id":"rn-01MB9KWK2CW8EZZWWZWX2985W9","state":"stopped","stopped":["worker-2","worker-3","ada"],"session_mutated":true,"operation_id":"op-01MB9KWPW1W5TYSJEZM2RKZD58"}');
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
INSERT INTO "removed_worktrees" VALUES('wt-01MB9KWK3X8ET9F0JRAA642276','kept',1.79884040892389941213e+09,'op-01MB9KWPTAWJT3D8C5RZ9Q71R3','ready','worker-1','c500902a7217e7d2e2e8f5a1744c23092dfa28f0','c500902a7217e7d2e2e8f5a1744c23092dfa28f0','[]',NULL,NULL);
CREATE TABLE run_projects (
    run_id TEXT NOT NULL,
    alias TEXT NOT NULL,
    root TEXT NOT NULL,
    target TEXT,
    leased INTEGER NOT NULL,
    PRIMARY KEY (run_id, root),
    UNIQUE (run_id, alias)
);
INSERT INTO "run_projects" VALUES('rn-01MB9KWK2CW8EZZWWZWX2985W9','repo','/srv/shop','main',0);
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
INSERT INTO "runs" VALUES('rn-01MB9KWK2CW8EZZWWZWX2985W9','/srv/shop','stopped',1.79884040506806516649e+09,1.79884040909816312787e+09,NULL,'{"archetype":null,"limits":{},"without_roles":[]}','58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28','0.3.0 c66dfd07 c51ba48a','{"archetype":null,"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}},"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3,"land":"local","merge":false,"review":false,"hold":[],"hold_checks":true,"switch_backend":false,"failures_in_a_row":5,"task_usd":null,"task_tokens":null,"task_minutes":null,"run_usd":null,"run_tokens":null,"run_minutes":null},"fingerprint":"58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28","covered":{"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3},"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}}}}',NULL,0);
CREATE TABLE setbacks (
    cause TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    evidence TEXT NOT NULL,
    operation_id TEXT NOT NULL,
    counted INTEGER NOT NULL
, target_commit TEXT);
INSERT INTO "setbacks" VALUES('idle:mb-01MB9KWMYJ7KNW51677698XW4A','tk-01MB9KWK2QV3CE7ZBFFKER94CG','idle',1.79884040910436558725e+09,'It was idle.','op-01MB9KWQ0GH20604VFW300CXN7',1,NULL);
CREATE TABLE snoozes (
    id TEXT PRIMARY KEY,
    until REAL NOT NULL
);
INSERT INTO "snoozes" VALUES('cleanable',1.7988440091004562378e+09);
CREATE TABLE spawns (
    run_id TEXT NOT NULL,
    member_id TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "spawns" VALUES('rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWK3ZTQ76QD019EHT6CRK',1.79884040512525153164e+09);
INSERT INTO "spawns" VALUES('rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWM7GJJ0D69PTVYSKZA1Z',1.79884040626310110098e+09);
INSERT INTO "spawns" VALUES('rn-01MB9KWK2CW8EZZWWZWX2985W9','mb-01MB9KWMYJ7KNW51677698XW4A',1.79884040700038027758e+09);
CREATE TABLE task_edges (
    task_id TEXT NOT NULL,
    after_id TEXT NOT NULL,
    PRIMARY KEY (task_id, after_id)
) WITHOUT ROWID;
INSERT INTO "task_edges" VALUES('tk-01MB9KWK306CEB0W4MN1RNA4YY','tk-01MB9KWK2J478WMXFFS7MYJ0GB');
INSERT INTO "task_edges" VALUES('tk-01MB9KWK306CEB0W4MN1RNA4YY','tk-01MB9KWK2QV3CE7ZBFFKER94CG');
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
INSERT INTO "tasks" VALUES('tk-01MB9KWK2DV82P3K4YJENFCPZ6','rn-01MB9KWK2CW8EZZWWZWX2985W9',1,NULL,'Add the cart','Shop','/srv/shop','closed',0,0,'as-01MB9KWK3ZTQ76QD019EHT6CRM','operator','op-01MB9KWK2AB65BCD9HZEVGTG88',1.79884040506918430326e+09,1.79884040611881232266e+09,1.79884040611873245243e+09,'The cart is in.',NULL,'Add the cart.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB9KWK2J478WMXFFS7MYJ0GB','rn-01MB9KWK2CW8EZZWWZWX2985W9',2,NULL,'Price in €','Shop','/srv/shop','submitted',0,0,'as-01MB9KWM7GJJ0D69PTVYSKZA20','operator','op-01MB9KWK2HCX9V1MGS7QVHBEMA',1.79884040507438111309e+09,1798840407.81455,NULL,NULL,NULL,'Price in €.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB9KWK2QV3CE7ZBFFKER94CG','rn-01MB9KWK2CW8EZZWWZWX2985W9',3,NULL,'Round the total','Shop','/srv/shop','in_progress',0,0,'as-01MB9KWMYJ7KNW51677698XW4B','operator','op-01MB9KWK2NRAV59SRWM6DWMW35',1.79884040507904314999e+09,1.79884040699951601024e+09,NULL,NULL,NULL,'Round the total.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB9KWK2VV6DPA4V8XJP23BE6','rn-01MB9KWK2CW8EZZWWZWX2985W9',4,NULL,'Drop the fax','Shop','/srv/shop','canceled',0,0,NULL,'operator','op-01MB9KWK2T4SJWSNTQHAS050HZ',1.79884040508357906339e+09,1.79884040509449720382e+09,1.79884040509442591666e+09,'No one has one.',NULL,'Drop the fax.
It''s ''quoted'', and has tests.',NULL,NULL);
INSERT INTO "tasks" VALUES('tk-01MB9KWK306CEB0W4MN1RNA4YY','rn-01MB9KWK2CW8EZZWWZWX2985W9',5,NULL,'Ship it',NULL,'/srv/shop','open',2,0,NULL,'operator','op-01MB9KWK2YDK6QBZ1ZFWNT2E51',1.79884040508806753158e+09,1.79884040508806753158e+09,NULL,NULL,NULL,'',NULL,NULL);
CREATE TABLE trusted_workspaces (
    project TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    at REAL NOT NULL
, settings TEXT);
INSERT INTO "trusted_workspaces" VALUES('/srv/shop','2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117',1.79884040501891732215e+09,'{"validate":"echo checked"}');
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
INSERT INTO "verdicts" VALUES('vd-01MB9KWM1DYPWT0ZCXX5ADMNA0','/srv/shop','0d411faac59c6b953dfc4645ff178ca85076fdf6d26aa20fbd68d824642d4a82','validate','echo checked',1,NULL,0,'checked
',1.79884040602582812311e+09,3.5525798797607421875e-02,'wt-01MB9KWK3X8ET9F0JRAA642276','3387dcd87dcf612df74e4c88c201c7f205a176e2','8a594cd07b6f9334c30dda1fd94f80d4d0003bb6',NULL);
INSERT INTO "verdicts" VALUES('vd-1','/srv/shop',NULL,'validate','true',1,NULL,0,'',1.79884040910614085195e+09,1.0,NULL,NULL,'0000000000000000000000000000000000000000','rn-01MB9KWK2CW8EZZWWZWX2985W9');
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
INSERT INTO "worktree_summaries" VALUES('wt-01MB9KWM7EWHV064P62S9D4YNA',1,0,0,'03db528f2a033d379d9b01a846cf43f27693ce24','c500902a7217e7d2e2e8f5a1744c23092dfa28f0','["price.py"]','["worker-3"]',NULL);
INSERT INTO "worktree_summaries" VALUES('wt-01MB9KWMYGP0D1PW8C8P7S2W91',1,0,1,'0082b510d2083f656d97bb434af8129e028c45e0',NULL,'["price.py"]','["main"]',NULL);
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
INSERT INTO "worktrees" VALUES('wt-01MB9KWK3X8ET9F0JRAA642276','/srv/shop','worker-1','/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-1','work','rostra/worker-1','8a594cd07b6f9334c30dda1fd94f80d4d0003bb6','main',20000,1.79884040511746907237e+09,'mb-01MB9KWK3ZTQ76QD019EHT6CRK','removed',1.79884040515352225299e+09,'[]',NULL,'[]',NULL,0.0,0.0,0,'rn-01MB9KWK2CW8EZZWWZWX2985W9','tk-01MB9KWK2DV82P3K4YJENFCPZ6',0,'c500902a7217e7d2e2e8f5a1744c23092dfa28f0','c500902a7217e7d2e2e8f5a1744c23092dfa28f0','c500902a7217e7d2e2e8f5a1744c23092dfa28f0',1,'["c500902a7217e7d2e2e8f5a1744c23092dfa28f0"]',1,NULL,'[]',NULL,NULL);
INSERT INTO "worktrees" VALUES('wt-01MB9KWM7EWHV064P62S9D4YNA','/srv/shop','worker-2','/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-2','work','rostra/worker-2','c500902a7217e7d2e2e8f5a1744c23092dfa28f0','main',20010,1.79884040625477266308e+09,'mb-01MB9KWM7GJJ0D69PTVYSKZA1Z','ready',1.79884040629263830188e+09,'[]',NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MB9KWK2CW8EZZWWZWX2985W9','tk-01MB9KWK2J478WMXFFS7MYJ0GB',1,'b7c86bef4d701ff2c0ba01abfeb3952be38e25e1',NULL,NULL,1,'[]',1,NULL,'[]',NULL,NULL);
INSERT INTO "worktrees" VALUES('wt-01MB9KWMYGP0D1PW8C8P7S2W91','/srv/shop','worker-3','/srv/home/.local/state/rostra/store-files/worktrees/repo-acd9/worker-3','work','rostra/worker-3','c500902a7217e7d2e2e8f5a1744c23092dfa28f0','main',20020,1.79884040699257063871e+09,'mb-01MB9KWMYJ7KNW51677698XW4A','ready',1.79884040702832841878e+09,'[]',NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MB9KWK2CW8EZZWWZWX2985W9','tk-01MB9KWK2QV3CE7ZBFFKER94CG',1,NULL,NULL,NULL,1,'[]',1,NULL,'[]',NULL,NULL);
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
