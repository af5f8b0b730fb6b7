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
INSERT INTO "account_moves" VALUES('mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7','personal',1);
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
INSERT INTO "activities" VALUES('mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7','tool_call','Bash: pytest -q');
CREATE TABLE allowances (
    project TEXT NOT NULL,
    path TEXT NOT NULL,
    kind TEXT NOT NULL,
    digest TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (project, path, kind, digest)
);
INSERT INTO "allowances" VALUES('/srv/shop','.env.test','env_file','',1.79888268966364717488e+09);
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
INSERT INTO "assignments" VALUES('as-01MBAW6WT65F17J2TDYAJGJWE4','rn-01MBAW6WR41KVEM0PKPARF0Y28','tk-01MBAW6WR5ZBJBZVCZFKM90X7J','mb-01MBAW6WT65F17J2TDYAJGJWE3','worker-1','worker','work',NULL,NULL,'op-01MBAW6WSA0AYHWWRMB9DHF4EQ','/srv/shop','closed','All done.',NULL,0,0,1,1.79888268576650500298e+09,1.79888268679620456696e+09,'wt-01MBAW6WT4328BCS1AYSK99BA8',0.0);
INSERT INTO "assignments" VALUES('as-01MBAW6Y172GCDZ87QVR7DBB1Q','rn-01MBAW6WR41KVEM0PKPARF0Y28','tk-01MBAW6WRCRNQ5HEWP8H00TZ4G','mb-01MBAW6Y172GCDZ87QVR7DBB1P','worker-2','worker','work',NULL,NULL,'op-01MBAW6XZZ533PC507ZREDV5SR','/srv/shop','submitted','All done.',NULL,0,0,0,1.79888268701593160626e+09,1.79888268837702536588e+09,'wt-01MBAW6Y15RB9ACQ9JGKN5DFK2',0.0);
INSERT INTO "assignments" VALUES('as-01MBAW6YSM0EJBCSHTJ5BH9ZQ8','rn-01MBAW6WR41KVEM0PKPARF0Y28','tk-01MBAW6WRG1X2MNH7HHC38XYCA','mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7','worker-3','worker','work',NULL,NULL,'op-01MBAW6YQFEH76EH25PQVVHBN2','/srv/shop','working',NULL,NULL,0,0,0,1.79888268779671645167e+09,1.79888268814372062685e+09,'wt-01MBAW6YSCNFA7BZZNA98F52HA',0.0);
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
INSERT INTO "checkpoints" VALUES('wt-01MBAW6WT4328BCS1AYSK99BA8',0,'start',1.79888268583287191395e+09,'8cfc4a242d4ca71b2763a0cf958bcdd0431b23d9','95a2dd88c2cf88d02892bc474240fda5f71a16e9',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBAW6Y15RB9ACQ9JGKN5DFK2',0,'start',1.79888268710853886601e+09,'bb2177e4223d505a2d5f1ff951577a59138a6b45','3387dcd87dcf612df74e4c88c201c7f205a176e2',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBAW6YSCNFA7BZZNA98F52HA',0,'start',1.7988826879203784466e+09,'bb2177e4223d505a2d5f1ff951577a59138a6b45','3387dcd87dcf612df74e4c88c201c7f205a176e2',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBAW6Y15RB9ACQ9JGKN5DFK2',1,'edits',1.79888268898144602775e+09,'dcebd4b8b44ecdc4fa5c1b1da231789069c13205','03db528f2a033d379d9b01a846cf43f27693ce24','bb2177e4223d505a2d5f1ff951577a59138a6b45',NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBAW6YSCNFA7BZZNA98F52HA',1,'edits',1.79888268911097264288e+09,'6675277683817afe84e8f3cfd27d83daa8cc7911','0082b510d2083f656d97bb434af8129e028c45e0','bb2177e4223d505a2d5f1ff951577a59138a6b45',NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBAW6YSCNFA7BZZNA98F52HA',2,'turn',1.79888268968061876295e+09,'8e0bf1bb9f8f574a7c36c3d38e2805478fc2f8bb','0082b510d2083f656d97bb434af8129e028c45e0','6675277683817afe84e8f3cfd27d83daa8cc7911','Round the total.',NULL,NULL,1,'[]');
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
INSERT INTO "conflicts" VALUES('wt-01MBAW6Y15RB9ACQ9JGKN5DFK2+wt-01MBAW6YSCNFA7BZZNA98F52HA','/srv/shop','worker-2','worker-3','["wt-01MBAW6Y15RB9ACQ9JGKN5DFK2","wt-01MBAW6YSCNFA7BZZNA98F52HA"]','["mb-01MBAW6Y172GCDZ87QVR7DBB1P","mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7"]','["tk-01MBAW6WRCRNQ5HEWP8H00TZ4G","tk-01MBAW6WRG1X2MNH7HHC38XYCA"]',0,'["price.py"]',1.79888268865489912035e+09);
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
, places TEXT NOT NULL DEFAULT '[]');
INSERT INTO "drives" VALUES('rn-01MBAW6WR41KVEM0PKPARF0Y28','/srv/shop','/srv/tmp/tmux-0/default','off',1.79888268925871968274e+09,1.79888268925871968274e+09,'standin','worker',1,'[{"reason_code":"run_stopped","message":"The run has stopped.","cause":"","task_id":null,"member_id":null,"verb":"run recover","arguments":{},"since":1798882689.5838902,"clears_at":null,"key":""}]','[]');
CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    run_id TEXT,
    member_id TEXT,
    task_id TEXT,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1.79888268562062335017e+09,'config.trusted',NULL,NULL,NULL,'{"digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117"}');
INSERT INTO "events" VALUES(2,1.79888268564272761347e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"personal"}');
INSERT INTO "events" VALUES(3,1.79888268566538333899e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"personal","was":"default"}');
INSERT INTO "events" VALUES(4,1.79888268567280530932e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"work"}');
INSERT INTO "events" VALUES(5,1.79888268569552588465e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"work","was":"personal"}');
INSERT INTO "events" VALUES(6,1.79888268570216226576e+09,'run.started','rn-01MBAW6WR41KVEM0PKPARF0Y28',NULL,NULL,'{"project":"/srv/shop","target":"main"}');
INSERT INTO "events" VALUES(7,1.79888268570238089557e+09,'task.created','rn-01MBAW6WR41KVEM0PKPARF0Y28',NULL,'tk-01MBAW6WR5ZBJBZVCZFKM90X7J','{"number":1,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(8,1.79888268570849823952e+09,'task.created','rn-01MBAW6WR41KVEM0PKPARF0Y28',NULL,'tk-01MBAW6WRCRNQ5HEWP8H00TZ4G','{"number":2,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(9,1.79888268571243357656e+09,'task.created','rn-01MBAW6WR41KVEM0PKPARF0Y28',NULL,'tk-01MBAW6WRG1X2MNH7HHC38XYCA','{"number":3,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(10,1.79888268571612358094e+09,'task.created','rn-01MBAW6WR41KVEM0PKPARF0Y28',NULL,'tk-01MBAW6WRKZHS8N2T7SNEKYSMC','{"number":4,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(11,1.79888268572003579134e+09,'task.created','rn-01MBAW6WR41KVEM0PKPARF0Y28',NULL,'tk-01MBAW6WRQFSGV186ZTPZDJ7WK','{"number":5,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(12,1.79888268572537922862e+09,'task.canceled','rn-01MBAW6WR41KVEM0PKPARF0Y28',NULL,'tk-01MBAW6WRKZHS8N2T7SNEKYSMC','{"number":4,"state":"canceled","caller":"operator","assignment_id":null}');
INSERT INTO "events" VALUES(13,1.79888268577106618878e+09,'assignment.created','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6WT65F17J2TDYAJGJWE3','tk-01MBAW6WR5ZBJBZVCZFKM90X7J','{"assignment_id":"as-01MBAW6WT65F17J2TDYAJGJWE4","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(14,1.79888268577130389213e+09,'task.claimed','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6WT65F17J2TDYAJGJWE3','tk-01MBAW6WR5ZBJBZVCZFKM90X7J','{"number":1,"state":"in_progress","caller":"operator","assignment_id":"as-01MBAW6WT65F17J2TDYAJGJWE4"}');
INSERT INTO "events" VALUES(15,1.79888268577209758762e+09,'member.created','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6WT65F17J2TDYAJGJWE3','tk-01MBAW6WR5ZBJBZVCZFKM90X7J','{"name":"worker-1","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(16,1.79888268582309341432e+09,'worktree.created',NULL,'mb-01MBAW6WT65F17J2TDYAJGJWE3',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-1","branch":"rostra/worker-1"}');
INSERT INTO "events" VALUES(17,1.79888268585306811339e+09,'prompt.waiting','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6WT65F17J2TDYAJGJWE3',NULL,'{"item_id":"in-01MBAW6WWW5B8TQPRWD0Y5VNBF","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(18,1.79888268595048141477e+09,'member.state','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6WT65F17J2TDYAJGJWE3','tk-01MBAW6WR5ZBJBZVCZFKM90X7J','{"name":"worker-1","state":"unknown","was":"starting"}');
INSERT INTO "events" VALUES(19,1.79888268607024955753e+09,'member.state','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6WT65F17J2TDYAJGJWE3','tk-01MBAW6WR5ZBJBZVCZFKM90X7J','{"name":"worker-1","state":"idle","was":"unknown"}');
INSERT INTO "events" VALUES(20,1.79888268607139587395e+09,'assignment.started','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6WT65F17J2TDYAJGJWE3','tk-01MBAW6WR5ZBJBZVCZFKM90X7J','{"assignment_id":"as-01MBAW6WT65F17J2TDYAJGJWE4","state":"working"}');
INSERT INTO "events" VALUES(21,1.79888268638271903989e+09,'assignment.submitted','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6WT65F17J2TDYAJGJWE3','tk-01MBAW6WR5ZBJBZVCZFKM90X7J','{"assignment_id":"as-01MBAW6WT65F17J2TDYAJGJWE4","state":"submitted","result":"d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3"}');
INSERT INTO "events" VALUES(22,1798882686.38307,'task.submitted','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6WT65F17J2TDYAJGJWE3','tk-01MBAW6WR5ZBJBZVCZFKM90X7J','{"number":1,"state":"submitted","caller":"mb-01MBAW6WT65F17J2TDYAJGJWE3","assignment_id":"as-01MBAW6WT65F17J2TDYAJGJWE4"}');
INSERT INTO "events" VALUES(23,1.79888268638342618942e+09,'mail.sent','rn-01MBAW6WR41KVEM0PKPARF0Y28',NULL,NULL,'{"sender":"worker-1","recipient":"operator"}');
INSERT INTO "events" VALUES(24,1.79888268667997336391e+09,'assignment.integrated','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6WT65F17J2TDYAJGJWE3','tk-01MBAW6WR5ZBJBZVCZFKM90X7J','{"integrated_commit":"d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3","assignment_id":"as-01MBAW6WT65F17J2TDYAJGJWE4","state":"submitted"}');
INSERT INTO "events" VALUES(25,1.79888268679641962054e+09,'assignment.closed','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6WT65F17J2TDYAJGJWE3','tk-01MBAW6WR5ZBJBZVCZFKM90X7J','{"assignment_id":"as-01MBAW6WT65F17J2TDYAJGJWE4","state":"closed"}');
INSERT INTO "events" VALUES(26,1.79888268679697966578e+09,'task.closed','rn-01MBAW6WR41KVEM0PKPARF0Y28',NULL,'tk-01MBAW6WR5ZBJBZVCZFKM90X7J','{"number":1,"state":"closed","caller":"operator","assignment_id":"as-01MBAW6WT65F17J2TDYAJGJWE4"}');
INSERT INTO "events" VALUES(27,1.79888268694404244423e+09,'member.state','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6WT65F17J2TDYAJGJWE3','tk-01MBAW6WR5ZBJBZVCZFKM90X7J','{"name":"worker-1","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(28,1.79888268702655100819e+09,'assignment.created','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6Y172GCDZ87QVR7DBB1P','tk-01MBAW6WRCRNQ5HEWP8H00TZ4G','{"assignment_id":"as-01MBAW6Y172GCDZ87QVR7DBB1Q","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(29,1.79888268702681422238e+09,'task.claimed','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6Y172GCDZ87QVR7DBB1P','tk-01MBAW6WRCRNQ5HEWP8H00TZ4G','{"number":2,"state":"in_progress","caller":"operator","assignment_id":"as-01MBAW6Y172GCDZ87QVR7DBB1Q"}');
INSERT INTO "events" VALUES(30,1.79888268703174138063e+09,'member.created','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6Y172GCDZ87QVR7DBB1P','tk-01MBAW6WRCRNQ5HEWP8H00TZ4G','{"name":"worker-2","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(31,1.79888268709512519835e+09,'worktree.created',NULL,'mb-01MBAW6Y172GCDZ87QVR7DBB1P',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-2","branch":"rostra/worker-2"}');
INSERT INTO "events" VALUES(32,1.79888268715812754631e+09,'prompt.waiting','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6Y172GCDZ87QVR7DBB1P',NULL,'{"item_id":"in-01MBAW6Y5NJSDWHERKM43X1VAT","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(33,1.79888268770193624499e+09,'member.state','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6Y172GCDZ87QVR7DBB1P','tk-01MBAW6WRCRNQ5HEWP8H00TZ4G','{"name":"worker-2","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(34,1.7988826877039592266e+09,'assignment.started','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6Y172GCDZ87QVR7DBB1P','tk-01MBAW6WRCRNQ5HEWP8H00TZ4G','{"assignment_id":"as-01MBAW6Y172GCDZ87QVR7DBB1Q","state":"working"}');
INSERT INTO "events" VALUES(35,1.79888268781293058392e+09,'assignment.created','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7','tk-01MBAW6WRG1X2MNH7HHC38XYCA','{"assignment_id":"as-01MBAW6YSM0EJBCSHTJ5BH9ZQ8","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(36,1.7988826878131840229e+09,'task.claimed','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7','tk-01MBAW6WRG1X2MNH7HHC38XYCA','{"number":3,"state":"in_progress","caller":"operator","assignment_id":"as-01MBAW6YSM0EJBCSHTJ5BH9ZQ8"}');
INSERT INTO "events" VALUES(37,1.79888268781412124629e+09,'member.created','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7','tk-01MBAW6WRG1X2MNH7HHC38XYCA','{"name":"worker-3","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(38,1.79888268790663313862e+09,'worktree.created',NULL,'mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-3","branch":"rostra/worker-3"}');
INSERT INTO "events" VALUES(39,1.79888268797876334191e+09,'prompt.waiting','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7',NULL,'{"item_id":"in-01MBAW6YZAMS6TH26N2GJJTEBT","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(40,1.79888268807016730305e+09,'member.state','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7','tk-01MBAW6WRG1X2MNH7HHC38XYCA','{"name":"worker-3","state":"unknown","was":"starting"}');
INSERT INTO "events" VALUES(41,1.79888268814099645614e+09,'member.state','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7','tk-01MBAW6WRG1X2MNH7HHC38XYCA','{"name":"worker-3","state":"idle","was":"unknown"}');
INSERT INTO "events" VALUES(42,1.79888268814394807816e+09,'assignment.started','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7','tk-01MBAW6WRG1X2MNH7HHC38XYCA','{"assignment_id":"as-01MBAW6YSM0EJBCSHTJ5BH9ZQ8","state":"working"}');
INSERT INTO "events" VALUES(43,1.79888268837725448607e+09,'assignment.submitted','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6Y172GCDZ87QVR7DBB1P','tk-01MBAW6WRCRNQ5HEWP8H00TZ4G','{"assignment_id":"as-01MBAW6Y172GCDZ87QVR7DBB1Q","state":"submitted","result":"9281ec5156c4e4553ded0ae681d5f7a3c517df45"}');
INSERT INTO "events" VALUES(44,1.79888268837755227087e+09,'task.submitted','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6Y172GCDZ87QVR7DBB1P','tk-01MBAW6WRCRNQ5HEWP8H00TZ4G','{"number":2,"state":"submitted","caller":"mb-01MBAW6Y172GCDZ87QVR7DBB1P","assignment_id":"as-01MBAW6Y172GCDZ87QVR7DBB1Q"}');
INSERT INTO "events" VALUES(45,1.79888268837789583199e+09,'mail.sent','rn-01MBAW6WR41KVEM0PKPARF0Y28',NULL,NULL,'{"sender":"worker-2","recipient":"operator"}');
INSERT INTO "events" VALUES(46,1.79888268867393064497e+09,'workspace.conflict','rn-01MBAW6WR41KVEM0PKPARF0Y28',NULL,'tk-01MBAW6WRCRNQ5HEWP8H00TZ4G','{"one":"worker-2","other":"worker-3","paths":["price.py"]}');
INSERT INTO "events" VALUES(47,1.7988826886939022541e+09,'member.created',NULL,'mb-01MBAW6ZNH1W2E5ZNHMDW98FXR',NULL,'{"name":"ada","backend":"standin","role":null}');
INSERT INTO "events" VALUES(48,1.79888268878734230993e+09,'member.state',NULL,'mb-01MBAW6ZNH1W2E5ZNHMDW98FXR',NULL,'{"name":"ada","state":"unknown","was":"starting"}');
INSERT INTO "events" VALUES(49,1.79888268885497522352e+09,'member.state',NULL,'mb-01MBAW6ZNH1W2E5ZNHMDW98FXR',NULL,'{"name":"ada","state":"idle","was":"unknown"}');
INSERT INTO "events" VALUES(50,1.79888268887196230887e+09,'prompt.waiting',NULL,'mb-01MBAW6ZNH1W2E5ZNHMDW98FXR',NULL,'{"item_id":"in-01MBAW6ZV7FWTYJRVMWVQXE0NA","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(51,1.79888268887896656984e+09,'prompt.typing',NULL,'mb-01MBAW6ZNH1W2E5ZNHMDW98FXR',NULL,'{"item_id":"in-01MBAW6ZV7FWTYJRVMWVQXE0NA","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(52,1.79888268894147372242e+09,'prompt.sent',NULL,'mb-01MBAW6ZNH1W2E5ZNHMDW98FXR',NULL,'{"item_id":"in-01MBAW6ZV7FWTYJRVMWVQXE0NA","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(53,1.79888268896670866017e+09,'member.state',NULL,'mb-01MBAW6ZNH1W2E5ZNHMDW98FXR',NULL,'{"name":"ada","state":"waiting","was":"idle"}');
INSERT INTO "events" VALUES(54,1.7988826890338146686e+09,'prompt.typing','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6Y172GCDZ87QVR7DBB1P',NULL,'{"item_id":"in-01MBAW6Y5NJSDWHERKM43X1VAT","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(55,1.79888268910144257547e+09,'prompt.sent','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6Y172GCDZ87QVR7DBB1P',NULL,'{"item_id":"in-01MBAW6Y5NJSDWHERKM43X1VAT","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(56,1.79888268915328669549e+09,'prompt.typing','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7',NULL,'{"item_id":"in-01MBAW6YZAMS6TH26N2GJJTEBT","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(57,1.7988826892020878792e+09,'prompt.sent','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7',NULL,'{"item_id":"in-01MBAW6YZAMS6TH26N2GJJTEBT","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(58,1.79888268921779584884e+09,'prompt.waiting',NULL,'mb-01MBAW6ZNH1W2E5ZNHMDW98FXR',NULL,'{"item_id":"in-01MBAW70618TZ6G7WN8ESJZKVW","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(59,1.79888268922965145106e+09,'mail.sent','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6ZNH1W2E5ZNHMDW98FXR',NULL,'{"sender":"operator","recipient":"ada"}');
INSERT INTO "events" VALUES(60,1.79888268923021173474e+09,'prompt.waiting',NULL,'mb-01MBAW6ZNH1W2E5ZNHMDW98FXR',NULL,'{"item_id":"in-01MBAW706ESTY7PJCS4HA863FP","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(61,1.7988826892853622436e+09,'drive.driving','rn-01MBAW6WR41KVEM0PKPARF0Y28',NULL,NULL,'{}');
INSERT INTO "events" VALUES(62,1.79888268936476373666e+09,'worktree.removed',NULL,'mb-01MBAW6WT65F17J2TDYAJGJWE3',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-1","branch":"rostra/worker-1","tip":"d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3"}');
INSERT INTO "events" VALUES(63,1.79888268938415169708e+09,'run.stopping','rn-01MBAW6WR41KVEM0PKPARF0Y28',NULL,NULL,'{}');
INSERT INTO "events" VALUES(64,1.79888268954474210741e+09,'member.state','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6Y172GCDZ87QVR7DBB1P','tk-01MBAW6WRCRNQ5HEWP8H00TZ4G','{"name":"worker-2","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(65,1.79888268955628061293e+09,'member.state','rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7','tk-01MBAW6WRG1X2MNH7HHC38XYCA','{"name":"worker-3","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(66,1.79888268956301522255e+09,'member.state',NULL,'mb-01MBAW6ZNH1W2E5ZNHMDW98FXR',NULL,'{"name":"ada","state":"exited","was":"waiting"}');
INSERT INTO "events" VALUES(67,1.79888268957054591181e+09,'run.stopped','rn-01MBAW6WR41KVEM0PKPARF0Y28',NULL,NULL,'{}');
INSERT INTO "events" VALUES(68,1.79888268961570715908e+09,'drive.attempt','rn-01MBAW6WR41KVEM0PKPARF0Y28',NULL,'tk-01MBAW6WRG1X2MNH7HHC38XYCA','{"cause":"idle","attempt":1}');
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
INSERT INTO "forge_repositories" VALUES('/srv/shop','rp-01MBAW70M4M5Q4A6CAKH74X03K','{"kind":"gitea","host":"https://git.example.invalid","owner":"owner","name":"shop"}','me',3,1.7988826896689722538e+09,0.0,0,0.0,NULL,'R1','[]');
CREATE TABLE hosts (
    name TEXT PRIMARY KEY,
    ssh_target TEXT NOT NULL,
    command TEXT NOT NULL,
    dir TEXT,
    asked_at REAL,
    seen_at REAL,
    error TEXT,
    members TEXT NOT NULL
, via TEXT NOT NULL DEFAULT '[]', "copy" INTEGER NOT NULL DEFAULT 0);
INSERT INTO "hosts" VALUES('box','me@box.invalid','rostra',NULL,NULL,1.79888268958389019964e+09,NULL,'[{"id":"mb-01MBAW6ZNH1W2E5ZNHMDW98FXR","name":"ada","backend":"standin","origin":"spawned","state":"waiting","state_since":1798882688.966636,"reason":"a dialog is open","freshness":"CACHED","pane_id":"%2","session_id":null,"project":"/srv/shop","cwd":"/srv/shop","branch":"main","account":null,"role":null,"task_id":null,"permissions":"workspace-write","host":null,"place":null,"cpu_pct":1.0,"memory_bytes":11702272,"tokens":null,"context_pct":null,"limited_until":null,"dialog_id":"dg-cfdddacd5a","exit_code":null,"unseen":false,"queued":2,"held_because":"dialog_open"}]','[]',0);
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
INSERT INTO "inspections" VALUES('as-01MBAW6WT65F17J2TDYAJGJWE4 as d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3','tk-01MBAW6WR5ZBJBZVCZFKM90X7J','["cart.py"]','[]','[]','4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945','[]',0,0,1,0);
INSERT INTO "inspections" VALUES('as-01MBAW6YSM0EJBCSHTJ5BH9ZQ8 0000000000000000000000000000000000000000','tk-01MBAW6WRG1X2MNH7HHC38XYCA','["tests/a.py"]','["tests"]','["tests/a.py"]','0000000000000000000000000000000000000000000000000000000000000000','[{"reason_code":"deleted_tests","paths":["tests/a.py"],"message":"It deletes tests in tests/a.py."}]',0,0,NULL,NULL);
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
INSERT INTO "integrations" VALUES('ig-01MBAW6XEA6074R3K82P2BAMRF','/srv/shop','as-01MBAW6WT65F17J2TDYAJGJWE4','tk-01MBAW6WR5ZBJBZVCZFKM90X7J','op-01MBAW6XDZ0066KVWRYBNTWYD9','d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3','main','rebase',1.79888268641061425208e+09,'done','f1ecc465c677a60a2f440498cfc18bc8043011c5','d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3','/srv/shop','integrated',NULL,'["cart.py"]',1.79888268667963790894e+09,'wt-01MBAW6WT4328BCS1AYSK99BA8','vd-01MBAW6XKZ6WB89BT40CEGQP3D');
CREATE TABLE issue_links (
    subject_id TEXT PRIMARY KEY,
    repository TEXT NOT NULL,
    number INTEGER NOT NULL
);
INSERT INTO "issue_links" VALUES('tk-01MBAW6WRG1X2MNH7HHC38XYCA','https://git.example.invalid/owner/shop',7);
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
INSERT INTO "items" VALUES('in-01MBAW6WWW5B8TQPRWD0Y5VNBF','mb-01MBAW6WT65F17J2TDYAJGJWE3','prompt','You are worker-1, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-1. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 1 (tk-01MBAW6WR5ZBJBZVCZFKM90X7J): Add the cart

Add the cart.
It''s ''quoted'', and has tests.',1.79888268585276699064e+09,NULL,NULL,'op-01MBAW6WSA0AYHWWRMB9DHF4EQ','operator','waiting','queued_not_sent','not_running',NULL,NULL,'0','{"home":"/srv/accounts/work","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-3","session_id":"5e55","folder":null}',NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBAW6Y5NJSDWHERKM43X1VAT','mb-01MBAW6Y172GCDZ87QVR7DBB1P','prompt','You are worker-2, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-2. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 2 (tk-01MBAW6WRCRNQ5HEWP8H00TZ4G): Price in €

Price in €.
It''s ''quoted'', and has tests.',1.79888268715786623958e+09,NULL,NULL,'op-01MBAW6XZZ533PC507ZREDV5SR','operator','sent','submitted_exact_tab',NULL,NULL,1.79888268905974435811e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-2","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MBAW6Y172GCDZ87QVR7DBB1P"}',NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBAW6YZAMS6TH26N2GJJTEBT','mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7','prompt','You are worker-3, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-3. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 3 (tk-01MBAW6WRG1X2MNH7HHC38XYCA): Round the total

Round the total.
It''s ''quoted'', and has tests.',1.79888268797846269603e+09,NULL,NULL,'op-01MBAW6YQFEH76EH25PQVVHBN2','operator','sent','submitted_exact_tab',NULL,NULL,1.7988826891654736995e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-3","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7"}',NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBAW6ZV7FWTYJRVMWVQXE0NA','mb-01MBAW6ZNH1W2E5ZNHMDW98FXR','prompt','LAB:ask=make',1.79888268887167072302e+09,1.79896908887167072295e+09,NULL,'op-01MBAW6ZV2TA8QK7BY0Q5KPATC','operator','sent','submitted_exact_tab',NULL,NULL,1.79888268890039968493e+09,NULL,'{"home":"/srv/home","cwd":"/srv/shop","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MBAW6ZNH1W2E5ZNHMDW98FXR"}',NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBAW70618TZ6G7WN8ESJZKVW','mb-01MBAW6ZNH1W2E5ZNHMDW98FXR','prompt','Then tidy up.',1.79888268921748924254e+09,1.7989690892174892426e+09,NULL,'op-01MBAW705R4KD4MKJC72NCGT0D','operator','waiting','queued_not_sent','dialog_open',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBAW706ESTY7PJCS4HA863FP','mb-01MBAW6ZNH1W2E5ZNHMDW98FXR','notice','Rostra: you have new mail. Read it with the rostra `inbox` tool (or `rostra inbox`), then `inbox_ack` it.',1.79888268923001194005e+09,NULL,'rostra:mail','op-01MBAW7065A8WX0YCVX7Z3G01F','operator','waiting','queued_not_sent',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'[]');
CREATE TABLE launch_choices (
    project TEXT NOT NULL,
    at REAL NOT NULL,
    coding_agent TEXT NOT NULL,
    model TEXT,
    permissions TEXT NOT NULL,
    worktree INTEGER NOT NULL,
    account TEXT
);
INSERT INTO "launch_choices" VALUES('/srv/shop',1.79888268885752177243e+09,'standin',NULL,'workspace-write',0,NULL);
CREATE TABLE leases (
    id TEXT PRIMARY KEY,
    place TEXT NOT NULL,
    member_id TEXT,
    launch INTEGER NOT NULL,
    pod TEXT,
    kubectl TEXT NOT NULL,
    created_at REAL NOT NULL,
    state TEXT NOT NULL,
    snapshot TEXT,
    applied TEXT,
    left_out TEXT NOT NULL,
    unfinished TEXT,
    target_tip TEXT,
    waits_for_command INTEGER NOT NULL
);
INSERT INTO "leases" VALUES('mb-left','night',NULL,0,'rostra-left','[]',1.79888268958389019964e+09,'ended',NULL,NULL,'[]',NULL,NULL,0);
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
INSERT INTO "mail" VALUES(1,1.79888268638335227967e+09,'rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6WT65F17J2TDYAJGJWE3','worker-1','operator','worker-1 finished task 1 (tk-01MBAW6WR5ZBJBZVCZFKM90X7J, assignment as-01MBAW6WT65F17J2TDYAJGJWE4): Add the cart
Next: `workspace integrate` the assignment as-01MBAW6WT65F17J2TDYAJGJWE4 and `task close` the task, or `task reopen` it.

All done.','op-01MBAW6XCP1A81KWX2RMFNKAD7','acknowledged','tk-01MBAW6WR5ZBJBZVCZFKM90X7J');
INSERT INTO "mail" VALUES(2,1.79888268837782454483e+09,'rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6Y172GCDZ87QVR7DBB1P','worker-2','operator','worker-2 finished task 2 (tk-01MBAW6WRCRNQ5HEWP8H00TZ4G, assignment as-01MBAW6Y172GCDZ87QVR7DBB1Q): Price in €
Next: `workspace integrate` the assignment as-01MBAW6Y172GCDZ87QVR7DBB1Q and `task close` the task, or `task reopen` it.

All done.','op-01MBAW6ZB7XNNCX7A8WX3MRRV9','read','tk-01MBAW6WRCRNQ5HEWP8H00TZ4G');
INSERT INTO "mail" VALUES(3,1.79888268922953128816e+09,'rn-01MBAW6WR41KVEM0PKPARF0Y28','operator','operator','mb-01MBAW6ZNH1W2E5ZNHMDW98FXR','The schema has landed.','op-01MBAW7065A8WX0YCVX7Z3G01F','announced',NULL);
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
INSERT INTO "member_sessions" VALUES('mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7','worker-3','standin','5e55','/srv/accounts/work','/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-3','/srv/shop','rn-01MBAW6WR41KVEM0PKPARF0Y28','tk-01MBAW6WRG1X2MNH7HHC38XYCA',1.79888268779670763017e+09);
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
, reason_code TEXT, start_limits TEXT NOT NULL DEFAULT '[]', preset TEXT, background_id TEXT, place TEXT, remote_cwd TEXT, is_guest INTEGER NOT NULL DEFAULT 0, endpoint TEXT, named_after_prompt INTEGER NOT NULL DEFAULT 0, started_at REAL, standby TEXT, asleep INTEGER NOT NULL DEFAULT 0, notes TEXT NOT NULL DEFAULT '{}');
INSERT INTO "members" VALUES('mb-01MBAW6WT65F17J2TDYAJGJWE3','worker-1','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-1','/srv/home',0.0,1.79888268576649713514e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20000","ROSTRA_ASSIGNMENT":"as-01MBAW6WT65F17J2TDYAJGJWE4","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBAW6WT65F17J2TDYAJGJWE3/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBAW6WT65F17J2TDYAJGJWE3/no-push.gitconfig''"}','rn-01MBAW6WR41KVEM0PKPARF0Y28','worker','tk-01MBAW6WR5ZBJBZVCZFKM90X7J',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','68-1798882685','%0',69,76,2816132,1,-15,1798882686.93749,'exited',1.79888268694393324846e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,NULL,NULL,1.79888268694393324846e+09,NULL,NULL,'[]',NULL,NULL,NULL,NULL,0,'{}',0,1.79888268592353343967e+09,NULL,0,'{}');
INSERT INTO "members" VALUES('mb-01MBAW6Y172GCDZ87QVR7DBB1P','worker-2','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-2','/srv/home',0.0,1.79888268701592206949e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20010","ROSTRA_ASSIGNMENT":"as-01MBAW6Y172GCDZ87QVR7DBB1Q","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBAW6Y172GCDZ87QVR7DBB1P/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBAW6Y172GCDZ87QVR7DBB1P/no-push.gitconfig''"}','rn-01MBAW6WR41KVEM0PKPARF0Y28','worker','tk-01MBAW6WRCRNQ5HEWP8H00TZ4G',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','280-1798882687','%0',281,288,2816260,1,-15,1.79888268953959417338e+09,'exited',1.79888268954464030269e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'rostra/worker-2',NULL,1.79888268954464030269e+09,NULL,NULL,'[]',NULL,NULL,NULL,NULL,0,'{}',0,1.79888268720353341101e+09,NULL,0,'{}');
INSERT INTO "members" VALUES('mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7','worker-3','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-3','/srv/home',0.0,1.79888268779670763017e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20020","ROSTRA_ASSIGNMENT":"as-01MBAW6YSM0EJBCSHTJ5BH9ZQ8","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7/no-push.gitconfig''"}','rn-01MBAW6WR41KVEM0PKPARF0Y28','worker','tk-01MBAW6WRG1X2MNH7HHC38XYCA',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','280-1798882687','%1',364,371,2816343,1,-15,1.79888268954540920261e+09,'exited',1.79888268955623936654e+09,'stopped','unknown','not_running','{"question":"Allow make?","options":["Yes","No"],"selected":null}',NULL,NULL,0,0,0,'rostra/worker-3','{"tokens":1200,"context_pct":0.6,"quota":{"windows":[{"minutes":300,"used_pct":42.5,"resets_at":1798886289.5838902}],"at":1798882689.5838902},"refused":null,"cursor":null}',1.79888268955623936654e+09,'{"at":1798882689.5838902,"cpu_seconds":1.5,"cpu_pct":2.0,"memory_bytes":1048576}',NULL,'[]',NULL,NULL,NULL,NULL,0,'{}',0,1.79888268803353428837e+09,NULL,0,'{}');
INSERT INTO "members" VALUES('mb-01MBAW6ZNH1W2E5ZNHMDW98FXR','ada','standin','spawned','/srv/shop','/srv/shop','/srv/home',0.0,1.79888268868938398358e+09,1,'workspace-write',NULL,'{}',NULL,NULL,NULL,NULL,'[]',NULL,0,1,'/srv/tmp/tmux-0/default','280-1798882687','%2',500,507,2816413,1,-15,1.79888268955772304535e+09,'exited',1.79888268956293225289e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'main',NULL,1.79888268956293225289e+09,NULL,NULL,'[]',NULL,NULL,NULL,NULL,0,'{}',0,1.79888268873353457453e+09,NULL,0,'{}');
CREATE TABLE nights (
    run_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    report TEXT NOT NULL,
    PRIMARY KEY (run_id, number)
);
INSERT INTO "nights" VALUES('rn-01MBAW6WR41KVEM0PKPARF0Y28',1,1.79888268965852642054e+09,'{"run_id": "rn-01MBAW6WR41KVEM0PKPARF0Y28", "goal": null, "autopilot": "off", "autopilot_at": null, "night": 1, "branches": {"main": null}, "fates": {}, "counts": {"landed": 1, "working": 2, "canceled": 1, "waiting": 1}, "seconds": 4, "tokens": 0, "usd": 0.0, "partial": false, "obstacles": [{"reason_code": "run_stopped", "message": "The run has stopped.", "command": "rostra run recover ID --reason TEXT --execute", "task_id": null, "member_id": null}], "tasks": [{"id": "tk-01MBAW6WRCRNQ5HEWP8H00TZ4G", "number": 2, "title": "Price in \u20ac", "outcome": "working", "why": "worker-2 has submitted it.", "command": "rostra task show 2", "commit": null, "held_paths": [], "flags": [], "attempts": 0, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "All done.", "added": null, "removed": null, "review": null, "review_summary": "", "reverted": null}, {"id": "tk-01MBAW6WRG1X2MNH7HHC38XYCA", "number": 3, "title": "Round the total", "outcome": "working", "why": "worker-3 ended before it finished.", "command": "rostra task show 3", "commit": null, "held_paths": [], "flags": [], "attempts": 1, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "", "added": null, "removed": null, "review": null, "review_summary": "", "reverted": null}, {"id": "tk-01MBAW6WRQFSGV186ZTPZDJ7WK", "number": 5, "title": "Ship it", "outcome": "waiting", "why": "It waits for task 2, 3.", "command": null, "commit": null, "held_paths": [], "flags": [], "attempts": 0, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "", "added": null, "removed": null, "review": null, "review_summary": "", "reverted": null}, {"id": "tk-01MBAW6WR5ZBJBZVCZFKM90X7J", "number": 1, "title": "Add the cart", "outcome": "landed", "why": "", "command": "rostra task show 1", "commit": "d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3", "held_paths": [], "flags": [], "attempts": 0, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "All done.", "added": 1, "removed": 0, "review": null, "review_summary": "", "reverted": null}, {"id": "tk-01MBAW6WRKZHS8N2T7SNEKYSMC", "number": 4, "title": "Drop the fax", "outcome": "canceled", "why": "No one has one.", "command": null, "commit": null, "held_paths": [], "flags": [], "attempts": 0, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "", "added": null, "removed": null, "review": null, "review_summary": "", "reverted": null}]}');
CREATE TABLE notified (
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    since REAL NOT NULL,
    PRIMARY KEY (subject, kind, detail)
);
INSERT INTO "notified" VALUES('mb-01MBAW6ZNH1W2E5ZNHMDW98FXR','waiting','dg-cfdddacd5a',1.79888268896663594247e+09);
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
INSERT INTO "pull_requests" VALUES('pr-01MBAW70M5N76TN1F0TKTKJZ6C','rp-01MBAW70M4M5Q4A6CAKH74X03K','wt-01MBAW6YSCNFA7BZZNA98F52HA',8,'closed','1111111111111111111111111111111111111111','1111111111111111111111111111111111111111',NULL,'{"number":8,"url":"https://git.example.invalid/owner/shop/pulls/8","title":"Round the total","body":"Closes #7","state":"closed","draft":false,"head":"1111111111111111111111111111111111111111","head_branch":"rostra/worker-3","head_repository":"owner/shop","base_branch":"main","mergeable":true,"merge_state":"unknown","lacked_tip":null,"has_queue":false,"queued":false,"checks_hidden":false,"head_repository_id":null,"merge_commit":null,"checks":[{"name":"tests","state":"failed","description":"2 failed","url":"","job_id":null}],"reviews":[{"author":"reviewer","state":"changes_requested","can_push":null}],"comments":[{"id":"c1","author":"reviewer","body":"Round up.","path":"price.py","line":1,"standing":"writer"}],"stamp":{"pull":"","checks":""}}','[]',1.79888268966929364199e+09,1,0.0,1,'["c1"]','[]',NULL,NULL,NULL);
CREATE TABLE pushes (
    worktree_id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    remote TEXT NOT NULL,
    branch TEXT NOT NULL,
    pushed TEXT,
    pushing TEXT,
    theirs TEXT
, source TEXT);
INSERT INTO "pushes" VALUES('wt-01MBAW6YSCNFA7BZZNA98F52HA','/srv/shop','origin','rostra/worker-3','1111111111111111111111111111111111111111',NULL,NULL,NULL);
CREATE TABLE questions (
    id TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    assignment_id TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    text TEXT NOT NULL,
    asked_at REAL NOT NULL,
    answer TEXT
);
INSERT INTO "questions" VALUES('qu-1','tk-01MBAW6WRG1X2MNH7HHC38XYCA','as-01MBAW6YSM0EJBCSHTJ5BH9ZQ8',0,'Tabs or spaces?',1.79888268966598868369e+09,'Spaces.');
CREATE TABLE quota_samples (
    backend TEXT NOT NULL,
    home TEXT NOT NULL,
    at REAL NOT NULL,
    windows TEXT NOT NULL,
    limited INTEGER NOT NULL,
    limited_until REAL,
    PRIMARY KEY (backend, home, limited, at)
);
INSERT INTO "quota_samples" VALUES('claude','/srv/accounts/work',1.79888268958389019964e+09,'[{"minutes":300,"used_pct":42.5,"resets_at":1798886289.5838902}]',0,NULL);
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
INSERT INTO "race_entries" VALUES('wt-01MBAW6YSCNFA7BZZNA98F52HA','/srv/shop','totals','Round the total.','standin','m1',2,0);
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
INSERT INTO "receipts" VALUES(1,'op-01MBAW6WN5N8Z0PAWVRMKP20SE',1.79888268560547327995e+09,'config trust','operator','rostra config trust --execute','e446b4ef9afa94b9ecaf18ee32e321edae3740093b17f6760308514534e88df8','done',0,'{"schema":"rostra.config-trust.v1","status":"ok","reason_code":"workspace_trusted","next_action":"none","message":"Trusted [workspace] in /srv/shop/rostra.toml. `validate` runs what agents wrote. When you ask for it or for `setup`, they run as you, in no sandbox.","file":"/srv/shop/rostra.toml","digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117","trusted":true,"text":"[workspace]\nvalidate = \"echo checked\"","operation_id":"op-01MBAW6WN5N8Z0PAWVRMKP20SE"}');
INSERT INTO "receipts" VALUES(2,'op-01MBAW6WNXM67NX4AZ1EG851VF',1.79888268562956976886e+09,'auth save','operator','rostra auth save personal --home ''<home>'' --execute','837bd461eed76464c73380b4350ee85badc23216d607d632bead017a14c9f6f7','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved personal. Choose it with `rostra auth use personal --coding-agent claude -x`.","backend":"claude","label":"personal","logged_in":true,"operation_id":"op-01MBAW6WNXM67NX4AZ1EG851VF"}');
INSERT INTO "receipts" VALUES(3,'op-01MBAW6WPF08H3T9B2XHFFSCRH',1.79888268564771819117e+09,'auth use','operator','rostra auth use personal --execute','3f4ded989fa8042e13904a68a9d0f16d3517d957a0639b93619e0a3b86648839','done',0,'{"schema":"rostra.auth-use.v1","status":"warning","reason_code":"account_selected","next_action":"none","message":"New launches of claude use personal (capacity unknown). ANTHROPIC_AUTH_TOKEN is set, and claude prefers it to the login of any account. Unset it to use the account.","backend":"claude","selected":"personal","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"default","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"warnings":["account_overridden"],"operation_id":"op-01MBAW6WPF08H3T9B2XHFFSCRH"}');
INSERT INTO "receipts" VALUES(4,'op-01MBAW6WQ5Z25KZF309R0HBG6H',1.79888268567007946971e+09,'auth save','operator','rostra auth save work --home ''<home>'' --execute','3f850861110f0143ad48158b3526f0e536596631da09b508de1f01c241b086c3','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved work. Choose it with `rostra auth use work --coding-agent claude -x`.","backend":"claude","label":"work","logged_in":true,"operation_id":"op-01MBAW6WQ5Z25KZF309R0HBG6H"}');
INSERT INTO "receipts" VALUES(5,'op-01MBAW6WQGSF9FSSTWCXW2PCTE',1.79888268568081831928e+09,'auth use','operator','rostra auth use work --execute','7c2147bb37fc3f9f8224d681a43d2872e4a78d6f91bd886f43aea107ae41a4d7','done',0,'{"schema":"rostra.auth-use.v1","status":"warning","reason_code":"account_selected","next_action":"none","message":"New launches of claude use work (capacity unknown). ANTHROPIC_AUTH_TOKEN is set, and claude prefers it to the login of any account. Unset it to use the account.","backend":"claude","selected":"work","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"personal","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"warnings":["account_overridden"],"operation_id":"op-01MBAW6WQGSF9FSSTWCXW2PCTE"}');
INSERT INTO "receipts" VALUES(6,'op-01MBAW6WR41KVEM0PKPARF0Y27',1.79888268570030903812e+09,'task create','operator','rostra task create ''Add the cart'' --description ''<description>'' --group Shop --execute','1e76c0272679b5c4d1f9e7dcb6e82fc4f7c890db1eb41eeccf9a9dbf9795e815','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 1 (tk-01MBAW6WR5ZBJBZVCZFKM90X7J).","task_id":"tk-01MBAW6WR5ZBJBZVCZFKM90X7J","number":1,"state":"open","run_id":"rn-01MBAW6WR41KVEM0PKPARF0Y28","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBAW6WR41KVEM0PKPARF0Y27"}');
INSERT INTO "receipts" VALUES(7,'op-01MBAW6WR9R17FJKC315WY5G35',1.79888268570581603047e+09,'task create','operator','rostra task create ''Price in €'' --description ''<description>'' --group Shop --execute','9da9accb2c00d18b42af4a40437d6376a2479575a9d52bee883a69df9c8ca6d2','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 2 (tk-01MBAW6WRCRNQ5HEWP8H00TZ4G).","task_id":"tk-01MBAW6WRCRNQ5HEWP8H00TZ4G","number":2,"state":"open","run_id":"rn-01MBAW6WR41KVEM0PKPARF0Y28","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBAW6WR9R17FJKC315WY5G35"}');
INSERT INTO "receipts" VALUES(8,'op-01MBAW6WRFG7ZMW50WF8FA4KRE',1.7988826857114741802e+09,'task create','operator','rostra task create ''Round the total'' --description ''<description>'' --group Shop --execute','13462443470ac30c2e00cf676f279e3b9de0dcc0691228ead025217b1fc40f19','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 3 (tk-01MBAW6WRG1X2MNH7HHC38XYCA).","task_id":"tk-01MBAW6WRG1X2MNH7HHC38XYCA","number":3,"state":"open","run_id":"rn-01MBAW6WR41KVEM0PKPARF0Y28","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBAW6WRFG7ZMW50WF8FA4KRE"}');
INSERT INTO "receipts" VALUES(9,'op-01MBAW6WRKZHS8N2T7SNEKYSMB',1.79888268571516942977e+09,'task create','operator','rostra task create ''Drop the fax'' --description ''<description>'' --group Shop --execute','c7c87c3bf813faaf54cf7590756b77d9295d53e7448dad2f13fa2318c476d0b6','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 4 (tk-01MBAW6WRKZHS8N2T7SNEKYSMC).","task_id":"tk-01MBAW6WRKZHS8N2T7SNEKYSMC","number":4,"state":"open","run_id":"rn-01MBAW6WR41KVEM0PKPARF0Y28","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBAW6WRKZHS8N2T7SNEKYSMB"}');
INSERT INTO "receipts" VALUES(10,'op-01MBAW6WRPTX1WZE83HD19XJAA',1.79888268571884727482e+09,'task create','operator','rostra task create ''Ship it'' --after 2 --after 3 --execute','82f160b4b8d93ab759ff8dc9e5edcaa2af2d48c1065bf14d1ecedb4422a80b81','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 5 (tk-01MBAW6WRQFSGV186ZTPZDJ7WK). It waits for 2 tasks.","task_id":"tk-01MBAW6WRQFSGV186ZTPZDJ7WK","number":5,"state":"open","run_id":"rn-01MBAW6WR41KVEM0PKPARF0Y28","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBAW6WRPTX1WZE83HD19XJAA"}');
INSERT INTO "receipts" VALUES(11,'op-01MBAW6WRVZJD7HEV83HEHCYS4',1798882685.72382,'task cancel','operator','rostra task cancel 4 --reason ''No one has one.'' --execute','e5cd44897995587be2acd796e1492469c2b52eea3c6fb51dea27604bd134919c','done',0,'{"schema":"rostra.task-cancel.v1","status":"ok","reason_code":"task_canceled","next_action":"none","message":"Canceled task 4.","task_id":"tk-01MBAW6WRKZHS8N2T7SNEKYSMC","number":4,"state":"canceled","run_id":"rn-01MBAW6WR41KVEM0PKPARF0Y28","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBAW6WRVZJD7HEV83HEHCYS4"}');
INSERT INTO "receipts" VALUES(12,'op-01MBAW6WSA0AYHWWRMB9DHF4EQ',1.79888268573899722099e+09,'spawn','operator','rostra spawn worker --task 1 --coding-agent standin --execute','cc422c823ebfcff7d6d61fecae29fcffda33abdd0841f1d9c6535d12c931a54c','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-1 on task 1 in pane %0. It is idle.","member":"worker-1","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MBAW6WR5ZBJBZVCZFKM90X7J","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-1","branch":"rostra/worker-1","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MBAW6WR41KVEM0PKPARF0Y28","assignment_id":"as-01MBAW6WT65F17J2TDYAJGJWE4","member_id":"mb-01MBAW6WT65F17J2TDYAJGJWE3","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MBAW6WSA0AYHWWRMB9DHF4EQ"}');
INSERT INTO "receipts" VALUES(13,'op-01MBAW6X4N18AWFPDZ13MC5EAS',1.79888268610171890259e+09,'workspace commit','mb-01MBAW6WT65F17J2TDYAJGJWE3','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as d3bba485d548.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-1","files":["cart.py"],"commit":"d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3","committed":true,"change_id":null,"operation_id":"op-01MBAW6X4N18AWFPDZ13MC5EAS"}');
INSERT INTO "receipts" VALUES(14,'op-01MBAW6XCP1A81KWX2RMFNKAD7',1.79888268635962796215e+09,'finish','mb-01MBAW6WT65F17J2TDYAJGJWE3','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 1 is submitted. There is nothing more to do.","task_id":"tk-01MBAW6WR5ZBJBZVCZFKM90X7J","number":1,"state":"submitted","run_id":"rn-01MBAW6WR41KVEM0PKPARF0Y28","assignment_id":"as-01MBAW6WT65F17J2TDYAJGJWE4","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-1","result":"d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3","operation_id":"op-01MBAW6XCP1A81KWX2RMFNKAD7"}');
INSERT INTO "receipts" VALUES(15,'op-01MBAW6XDZ0066KVWRYBNTWYD9',1.79888268639930152897e+09,'workspace integrate','operator','rostra workspace integrate --assignment as-01MBAW6WT65F17J2TDYAJGJWE4 --execute','6c399edb105c8fc1b710c91dfc06b125a77d92521ab7bd1553c8d284906f9ba0','done',0,'{"schema":"rostra.workspace-integrate.v1","status":"ok","reason_code":"integrated","next_action":"close_task","message":"Landed 1 file on main, now at d3bba485d548. `validate` passed.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-1","assignment_id":"as-01MBAW6WT65F17J2TDYAJGJWE4","task_id":"tk-01MBAW6WR5ZBJBZVCZFKM90X7J","target_branch":"main","result":"d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3","strategy":"rebase","change_id":"ch-1e14a54e5cc235ff","integration_id":"ig-01MBAW6XEA6074R3K82P2BAMRF","before":"f1ecc465c677a60a2f440498cfc18bc8043011c5","commit":"d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3","files":["cart.py"],"withheld":[],"validated":true,"target_mutated":true,"committed":[],"commit_message":null,"stopped":[],"removed":false,"ignored":[],"operation_id":"op-01MBAW6XDZ0066KVWRYBNTWYD9"}');
INSERT INTO "receipts" VALUES(16,'op-01MBAW6XQP4Z4D2CX0MV2W71SD',1.79888268671092081069e+09,'task close','operator','rostra task close 1 --summary ''The cart is in.'' --execute','f78acd9ebe22565dd704e80a70d54496568eff19ca9f70f0494ef6bbc6490582','done',0,'{"schema":"rostra.task-close.v1","status":"ok","reason_code":"task_closed","next_action":"none","message":"Closed task 1.","task_id":"tk-01MBAW6WR5ZBJBZVCZFKM90X7J","number":1,"state":"closed","run_id":"rn-01MBAW6WR41KVEM0PKPARF0Y28","assignment_id":"as-01MBAW6WT65F17J2TDYAJGJWE4","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-1","result":"d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3","operation_id":"op-01MBAW6XQP4Z4D2CX0MV2W71SD"}');
INSERT INTO "receipts" VALUES(17,'op-01MBAW6XZZ533PC507ZREDV5SR',1.79888268697523927685e+09,'spawn','operator','rostra spawn worker --task 2 --coding-agent standin --execute','47da87f405abeeff4969e361996ddfd1b9280260f414bda7f064ed25cebd3163','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-2 on task 2 in pane %0. It is idle.","member":"worker-2","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MBAW6WRCRNQ5HEWP8H00TZ4G","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-2","branch":"rostra/worker-2","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MBAW6WR41KVEM0PKPARF0Y28","assignment_id":"as-01MBAW6Y172GCDZ87QVR7DBB1Q","member_id":"mb-01MBAW6Y172GCDZ87QVR7DBB1P","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MBAW6XZZ533PC507ZREDV5SR"}');
INSERT INTO "receipts" VALUES(18,'op-01MBAW6YQFEH76EH25PQVVHBN2',1.79888268772778463361e+09,'spawn','operator','rostra spawn worker --task 3 --coding-agent standin --execute','1248826760d5339e9689b86ec7e68ae220fe608412df40b2528d8db8a1c00c16','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-3 on task 3 in pane %1. It is idle.","member":"worker-3","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MBAW6WRG1X2MNH7HHC38XYCA","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-3","branch":"rostra/worker-3","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MBAW6WR41KVEM0PKPARF0Y28","assignment_id":"as-01MBAW6YSM0EJBCSHTJ5BH9ZQ8","member_id":"mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7","state":"idle","pane_id":"%1","session_mutated":true,"operation_id":"op-01MBAW6YQFEH76EH25PQVVHBN2"}');
INSERT INTO "receipts" VALUES(19,'op-01MBAW6Z5B8H0SKNKQGEBTTAS4',1.79888268817158150669e+09,'workspace commit','mb-01MBAW6Y172GCDZ87QVR7DBB1P','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as 9281ec5156c4.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-2","files":["price.py"],"commit":"9281ec5156c4e4553ded0ae681d5f7a3c517df45","committed":true,"change_id":null,"operation_id":"op-01MBAW6Z5B8H0SKNKQGEBTTAS4"}');
INSERT INTO "receipts" VALUES(20,'op-01MBAW6ZB7XNNCX7A8WX3MRRV9',1.7988826883599865437e+09,'finish','mb-01MBAW6Y172GCDZ87QVR7DBB1P','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 2 is submitted. There is nothing more to do.","task_id":"tk-01MBAW6WRCRNQ5HEWP8H00TZ4G","number":2,"state":"submitted","run_id":"rn-01MBAW6WR41KVEM0PKPARF0Y28","assignment_id":"as-01MBAW6Y172GCDZ87QVR7DBB1Q","member":"worker-2","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-2","result":"9281ec5156c4e4553ded0ae681d5f7a3c517df45","operation_id":"op-01MBAW6ZB7XNNCX7A8WX3MRRV9"}');
INSERT INTO "receipts" VALUES(21,'op-01MBAW6ZNB8G1PP0FFRY6RTACN',1.79888268868804049489e+09,'member create','operator','rostra member create ada --coding-agent standin --execute','9199513aa997b7b98af12fabd5f080ddf116cdb683b09a33780f69a2f8f739f6','done',0,'{"schema":"rostra.member-create.v1","status":"ok","reason_code":"member_created","next_action":"observe_target","message":"Started ada in pane %2. It is idle.","name":"ada","backend":"standin","cwd":"/srv/shop","argv":["python3","-IS","/srv/agent.py"],"permissions":"workspace-write","enforced_by":"nothing: Rostra cannot limit this agent","account":null,"worktree":null,"branch":null,"base":null,"member_id":"mb-01MBAW6ZNH1W2E5ZNHMDW98FXR","state":"idle","pane_id":"%2","session_id":null,"item_id":null,"session_mutated":true,"operation_id":"op-01MBAW6ZNB8G1PP0FFRY6RTACN"}');
INSERT INTO "receipts" VALUES(22,'op-01MBAW6ZV2TA8QK7BY0Q5KPATC',1.79888268886652946468e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','16d021a6ddadddb1da6e14c2c93f0d7d7781af85f49fbfa6e1be4dcc8103299e','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"handoff_delivered_to_idle_tab","next_action":"observe_target","message":"The prompt was submitted to ada.","target":"ada","member_id":"mb-01MBAW6ZNH1W2E5ZNHMDW98FXR","session_id":null,"item_id":"in-01MBAW6ZV7FWTYJRVMWVQXE0NA","route":"tmux_idle","delivery_state":"submitted_exact_tab","held_because":null,"session_mutated":true,"prompt_delivered":false,"operation_id":"op-01MBAW6ZV2TA8QK7BY0Q5KPATC"}');
INSERT INTO "receipts" VALUES(23,'op-01MBAW705R4KD4MKJC72NCGT0D',1.79888268920925688742e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','3f092c29330f083a7b10b9e330edf58f9afdff1ae6be76573866adf2374a6bea','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"busy_target_queued","next_action":"none","message":"Queued for ada, because a dialog waits for a person. It goes out by itself when the way is clear.","target":"ada","member_id":"mb-01MBAW6ZNH1W2E5ZNHMDW98FXR","session_id":null,"item_id":"in-01MBAW70618TZ6G7WN8ESJZKVW","route":"inbox_queue","delivery_state":"queued_not_sent","held_because":"dialog_open","session_mutated":false,"prompt_delivered":false,"operation_id":"op-01MBAW705R4KD4MKJC72NCGT0D"}');
INSERT INTO "receipts" VALUES(24,'op-01MBAW7065A8WX0YCVX7Z3G01F',1.7988826892215874195e+09,'send','operator','rostra send ada ''<message>'' --execute','be856fdb454d044e8aef60f50f2d0bf670a942c8e98252b75f0a3738f37aeb6e','done',0,'{"schema":"rostra.send.v1","status":"ok","reason_code":"message_stored","next_action":"none","message":"Stored for ada.","target":"ada","member_id":"mb-01MBAW6ZNH1W2E5ZNHMDW98FXR","cursor":3,"operation_id":"op-01MBAW7065A8WX0YCVX7Z3G01F"}');
INSERT INTO "receipts" VALUES(25,'op-01MBAW706MEHS7FVJ5TFJVJWTB',1.79888268923663282392e+09,'inbox ack','operator','rostra inbox ack 1 --execute','e9abf7cb8abf0c77e1e24df54d4170dd2034aa709240e45e9fef6760e014e0b0','done',0,'{"schema":"rostra.inbox-ack.v1","status":"ok","reason_code":"mail_acknowledged","next_action":"none","message":"Acknowledged 1 message.","cursor":1,"acknowledged":1,"unread":0,"operation_id":"op-01MBAW706MEHS7FVJ5TFJVJWTB"}');
INSERT INTO "receipts" VALUES(26,'op-01MBAW706Q26YWQ53J10KJMAMQ',1.79888268923975443843e+09,'task close','operator','rostra task close 5 --summary ''Too early.'' --execute','d3b466eb485bec425d7aa25252c0f73425aff199084d005b03f2e6fabf88b4dd','refused',5,'{"schema":"rostra.task-close.v1","status":"blocked","reason_code":"wrong_task_state","next_action":"inspect_task","message":"Task 5 is open, not submitted. Only a submitted task can be closed; see also `rostra task cancel`.","task_id":"tk-01MBAW6WRQFSGV186ZTPZDJ7WK","state":"open","operation_id":"op-01MBAW706Q26YWQ53J10KJMAMQ"}');
INSERT INTO "receipts" VALUES(27,'op-01MBAW7078CD9VNF54HMYEYHV8',1.79888268925685667993e+09,'run drive','operator','rostra run drive --coding-agent standin --execute','a138c1bf81392ae574b80504a3dd62d02472aa19d8af1407f5d86577b8833858','done',0,'{"schema":"rostra.run-drive.v1","status":"ok","reason_code":"drive_started","next_action":"observe_run","message":"The autopilot is on, with 3 unfinished tasks. Watch it in `rostra map`.","run_id":"rn-01MBAW6WR41KVEM0PKPARF0Y28","state":"driving","since":1798882689.2587197,"summary":"1 of 4 tasks closed","coding_agent":"standin","counts":{"open":1,"in_progress":1,"submitted":1,"closed":1,"canceled":1},"parked":[],"obstacles":[],"starts_at":null,"preflight":[{"check":"agent","status":"ok","message":"standin will work on tasks."},{"check":"sandbox","status":"ok","message":"standin runs as you have set it up, unconfined."},{"check":"budget","status":"ok","message":"No budget is set in [drive]."},{"check":"limit","status":"ok","message":"At most 8 members will work at once."},{"check":"review","status":"ok","message":"Results land with no review."},{"check":"service","status":"warning","message":"After a crash or a reboot nothing goes on. See `rostra service install`."}],"operation_id":"op-01MBAW7078CD9VNF54HMYEYHV8"}');
INSERT INTO "receipts" VALUES(28,'op-01MBAW708Z3T9WDFRDVS3BWTQR',1.79888268931191921233e+09,'workspace discard','operator','rostra workspace discard worker-1 --execute','776efa695672ebee5113a7e0e081c457e3c6234a0af442ede32b8113272b8373','done',0,'{"schema":"rostra.workspace-discard.v1","status":"ok","reason_code":"worktree_discarded","next_action":"none","message":"Removed the worktree worker-1. `rostra workspace restore worker-1 -x` brings it back, for up to 14 days.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-1","branch":"rostra/worker-1","stopped":[],"files":[],"session_mutated":false,"operation_id":"op-01MBAW708Z3T9WDFRDVS3BWTQR"}');
INSERT INTO "receipts" VALUES(29,'op-01MBAW70AY925JVM3Y9TARAMTF',1.79888268937499618523e+09,'stop','operator','rostra stop --execute','ced5936fd217c0d10b4452ae8f62f6498d937f6ae5f4cd11625f5429626e9e3c','done',0,'{"schema":"rostra.stop.v1","status":"ok","reason_code":"run_stopped","next_action":"none","message":"Stopped 3 members. Go on later with `rostra run recover rn-01MBAW6WR41KVEM0PKPARF0Y28 --reason TEXT -x`.","run_id":"rn-01MBAW6WR41KVEM0PKPARF0Y28","state":"stopped","stopped":["worker-2","worker-3","ada"],"session_mutated":true,"operation_id":"op-01MBAW70AY925JVM3Y9TARAMTF"}');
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
INSERT INTO "removed_worktrees" VALUES('wt-01MBAW6WT4328BCS1AYSK99BA8','kept',1.79888268933488202098e+09,'op-01MBAW708Z3T9WDFRDVS3BWTQR','ready','worker-1','d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3','d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3','[]',NULL,NULL);
CREATE TABLE run_projects (
    run_id TEXT NOT NULL,
    alias TEXT NOT NULL,
    root TEXT NOT NULL,
    target TEXT,
    leased INTEGER NOT NULL, based_on TEXT,
    PRIMARY KEY (run_id, root),
    UNIQUE (run_id, alias)
);
INSERT INTO "run_projects" VALUES('rn-01MBAW6WR41KVEM0PKPARF0Y28','repo','/srv/shop','main',0,NULL);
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
INSERT INTO "runs" VALUES('rn-01MBAW6WR41KVEM0PKPARF0Y28','/srv/shop','stopped',1.79888268570099163056e+09,1.79888268957052683836e+09,NULL,'{"archetype":null,"limits":{},"without_roles":[]}','58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28','0.3.0 c66dfd07 c51ba48a','{"archetype":null,"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}},"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3,"land":"local","merge":false,"review":false,"hold":[],"hold_checks":true,"switch_backend":false,"failures_in_a_row":5,"task_usd":null,"task_tokens":null,"task_minutes":null,"run_usd":null,"run_tokens":null,"run_minutes":null},"fingerprint":"58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28","covered":{"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3},"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}}}}',NULL,0);
CREATE TABLE setbacks (
    cause TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    evidence TEXT NOT NULL,
    operation_id TEXT NOT NULL,
    counted INTEGER NOT NULL
, target_commit TEXT);
INSERT INTO "setbacks" VALUES('idle:mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7','tk-01MBAW6WRG1X2MNH7HHC38XYCA','idle',1798882689.61542,'It was idle.','op-01MBAW70JF2X5PJ99GEND29XER',1,NULL);
CREATE TABLE snoozes (
    id TEXT PRIMARY KEY,
    until REAL NOT NULL
);
INSERT INTO "snoozes" VALUES('cleanable',1.7988862895838901996e+09);
CREATE TABLE spawns (
    run_id TEXT NOT NULL,
    member_id TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "spawns" VALUES('rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6WT65F17J2TDYAJGJWE3',1.79888268577181696886e+09);
INSERT INTO "spawns" VALUES('rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6Y172GCDZ87QVR7DBB1P',1.79888268702735948561e+09);
INSERT INTO "spawns" VALUES('rn-01MBAW6WR41KVEM0PKPARF0Y28','mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7',1.79888268781382536882e+09);
CREATE TABLE task_edges (
    task_id TEXT NOT NULL,
    after_id TEXT NOT NULL,
    PRIMARY KEY (task_id, after_id)
) WITHOUT ROWID;
INSERT INTO "task_edges" VALUES('tk-01MBAW6WRQFSGV186ZTPZDJ7WK','tk-01MBAW6WRCRNQ5HEWP8H00TZ4G');
INSERT INTO "task_edges" VALUES('tk-01MBAW6WRQFSGV186ZTPZDJ7WK','tk-01MBAW6WRG1X2MNH7HHC38XYCA');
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
INSERT INTO "tasks" VALUES('tk-01MBAW6WR5ZBJBZVCZFKM90X7J','rn-01MBAW6WR41KVEM0PKPARF0Y28',1,NULL,'Add the cart','Shop','/srv/shop','closed',0,0,'as-01MBAW6WT65F17J2TDYAJGJWE4','operator','op-01MBAW6WR41KVEM0PKPARF0Y27',1.79888268570195245747e+09,1.79888268679687356949e+09,1.79888268679680180545e+09,'The cart is in.',NULL,'Add the cart.
It''s ''quoted'', and has tests.',NULL,NULL,0,NULL);
INSERT INTO "tasks" VALUES('tk-01MBAW6WRCRNQ5HEWP8H00TZ4G','rn-01MBAW6WR41KVEM0PKPARF0Y28',2,NULL,'Price in €','Shop','/srv/shop','submitted',0,0,'as-01MBAW6Y172GCDZ87QVR7DBB1Q','operator','op-01MBAW6WR9R17FJKC315WY5G35',1.79888268570825839045e+09,1.79888268837749934199e+09,NULL,NULL,NULL,'Price in €.
It''s ''quoted'', and has tests.',NULL,NULL,0,NULL);
INSERT INTO "tasks" VALUES('tk-01MBAW6WRG1X2MNH7HHC38XYCA','rn-01MBAW6WR41KVEM0PKPARF0Y28',3,NULL,'Round the total','Shop','/srv/shop','in_progress',0,0,'as-01MBAW6YSM0EJBCSHTJ5BH9ZQ8','operator','op-01MBAW6WRFG7ZMW50WF8FA4KRE',1.79888268571221590043e+09,1.79888268781312251091e+09,NULL,NULL,NULL,'Round the total.
It''s ''quoted'', and has tests.',NULL,NULL,0,NULL);
INSERT INTO "tasks" VALUES('tk-01MBAW6WRKZHS8N2T7SNEKYSMC','rn-01MBAW6WR41KVEM0PKPARF0Y28',4,NULL,'Drop the fax','Shop','/srv/shop','canceled',0,0,NULL,'operator','op-01MBAW6WRKZHS8N2T7SNEKYSMB',1.79888268571590662003e+09,1.79888268572531867029e+09,1.7988826857252585888e+09,'No one has one.',NULL,'Drop the fax.
It''s ''quoted'', and has tests.',NULL,NULL,0,NULL);
INSERT INTO "tasks" VALUES('tk-01MBAW6WRQFSGV186ZTPZDJ7WK','rn-01MBAW6WR41KVEM0PKPARF0Y28',5,NULL,'Ship it',NULL,'/srv/shop','open',2,0,NULL,'operator','op-01MBAW6WRPTX1WZE83HD19XJAA',1.79888268571953248973e+09,1.79888268571953248973e+09,NULL,NULL,NULL,'',NULL,NULL,0,NULL);
CREATE TABLE trusted_workspaces (
    project TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    at REAL NOT NULL
, settings TEXT);
INSERT INTO "trusted_workspaces" VALUES('/srv/shop','2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117',1.7988826856205956936e+09,'{"validate":"echo checked"}');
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
INSERT INTO "verdicts" VALUES('vd-01MBAW6XKZ6WB89BT40CEGQP3D','/srv/shop','6cd7e2d4bc6a9f1382a1b093a895c1936530daec653d2c14a8d67778ad833d2e','validate','echo checked',1,NULL,0,'checked
',1.79888268647132039063e+09,1.20557546615600585937e-01,'wt-01MBAW6WT4328BCS1AYSK99BA8','3387dcd87dcf612df74e4c88c201c7f205a176e2','f1ecc465c677a60a2f440498cfc18bc8043011c5',NULL);
INSERT INTO "verdicts" VALUES('vd-1','/srv/shop',NULL,'validate','true',1,NULL,0,'',1.79888268966598868369e+09,1.0,NULL,NULL,'0000000000000000000000000000000000000000','rn-01MBAW6WR41KVEM0PKPARF0Y28');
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
INSERT INTO "worktree_summaries" VALUES('wt-01MBAW6Y15RB9ACQ9JGKN5DFK2',1,0,0,'03db528f2a033d379d9b01a846cf43f27693ce24','d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3','["price.py"]','["worker-3"]',NULL,1,NULL);
INSERT INTO "worktree_summaries" VALUES('wt-01MBAW6YSCNFA7BZZNA98F52HA',1,0,1,'0082b510d2083f656d97bb434af8129e028c45e0',NULL,'["price.py"]','["main"]',NULL,1,NULL);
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
    base_on_target INTEGER NOT NULL DEFAULT 1, landings TEXT NOT NULL DEFAULT '[]', made_branch INTEGER NOT NULL DEFAULT 1, landed_elsewhere TEXT, parent_commits TEXT NOT NULL DEFAULT '[]', parent_landed TEXT, place TEXT, side_branches TEXT NOT NULL DEFAULT '{}', checkpoint_trouble TEXT, setup_key TEXT, packed_copies BLOB NOT NULL DEFAULT x'');
INSERT INTO "worktrees" VALUES('wt-01MBAW6WT4328BCS1AYSK99BA8','/srv/shop','worker-1','/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-1','work','rostra/worker-1','f1ecc465c677a60a2f440498cfc18bc8043011c5','main',20000,1.79888268576495528221e+09,'mb-01MBAW6WT65F17J2TDYAJGJWE3','removed',1.79888268581298542024e+09,NULL,'[]',NULL,0.0,0.0,0,'rn-01MBAW6WR41KVEM0PKPARF0Y28','tk-01MBAW6WR5ZBJBZVCZFKM90X7J',0,'d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3','d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3','d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3',1,'["d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3"]',1,NULL,'[]',NULL,NULL,'{}',NULL,NULL,X'');
INSERT INTO "worktrees" VALUES('wt-01MBAW6Y15RB9ACQ9JGKN5DFK2','/srv/shop','worker-2','/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-2','work','rostra/worker-2','d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3','main',20010,1.79888268701342105863e+09,'mb-01MBAW6Y172GCDZ87QVR7DBB1P','ready',1.79888268708502364161e+09,NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MBAW6WR41KVEM0PKPARF0Y28','tk-01MBAW6WRCRNQ5HEWP8H00TZ4G',1,'9281ec5156c4e4553ded0ae681d5f7a3c517df45',NULL,NULL,1,'[]',1,NULL,'[]',NULL,NULL,'{}',NULL,NULL,X'');
INSERT INTO "worktrees" VALUES('wt-01MBAW6YSCNFA7BZZNA98F52HA','/srv/shop','worker-3','/srv/home/.local/state/rostra/store-files/worktrees/repo-c6f5/worker-3','work','rostra/worker-3','d3bba485d548a93f1f9e02fd0ebec0363ac7f3a3','main',20020,1.79888268778940081595e+09,'mb-01MBAW6YSM0EJBCSHTJ5BH9ZQ7','ready',1.79888268789651226998e+09,NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MBAW6WR41KVEM0PKPARF0Y28','tk-01MBAW6WRG1X2MNH7HHC38XYCA',1,NULL,NULL,NULL,1,'[]',1,NULL,'[]',NULL,NULL,'{}',NULL,NULL,X'');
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
INSERT INTO "sqlite_sequence" VALUES('events',68);
COMMIT;
PRAGMA user_version = 3;
