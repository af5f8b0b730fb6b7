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
INSERT INTO "account_moves" VALUES('mb-01MBAVASVPCVP2M4FYMWDZD0MK','personal',1);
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
INSERT INTO "activities" VALUES('mb-01MBAVASVPCVP2M4FYMWDZD0MK','tool_call','Bash: pytest -q');
CREATE TABLE allowances (
    project TEXT NOT NULL,
    path TEXT NOT NULL,
    kind TEXT NOT NULL,
    digest TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (project, path, kind, digest)
);
INSERT INTO "allowances" VALUES('/srv/shop','.env.test','env_file','',1.79888176694778156275e+09);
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
INSERT INTO "assignments" VALUES('as-01MBAVARCQRT9MMP2GTSPY38HC','rn-01MBAVARBDXYC16T8PQE9HJ7SX','tk-01MBAVARBE1DA5EBZAGCYN6GMJ','mb-01MBAVARCQRT9MMP2GTSPY38HB','worker-1','worker','work',NULL,NULL,'op-01MBAVARCBKRKCBVV62J6YQQM0','/srv/shop','closed','All done.',NULL,0,0,1,1.79888176373586297033e+09,1.79888176452645492551e+09,'wt-01MBAVARCPTC8YW8G3TY5Z6B4E',0.0);
INSERT INTO "assignments" VALUES('as-01MBAVAS9DBPMVKA2K763KFM2X','rn-01MBAVARBDXYC16T8PQE9HJ7SX','tk-01MBAVARBJ9CNTDX4FGV568SX8','mb-01MBAVAS9DBPMVKA2K763KFM2W','worker-2','worker','work',NULL,NULL,'op-01MBAVAS93PBQARHD7YCJD9DGY','/srv/shop','submitted','All done.',NULL,0,0,0,1.7988817646534814834e+09,1.79888176588240504267e+09,'wt-01MBAVAS9BNYEMAS90WRJV513K',0.0);
INSERT INTO "assignments" VALUES('as-01MBAVASVPCVP2M4FYMWDZD0MM','rn-01MBAVARBDXYC16T8PQE9HJ7SX','tk-01MBAVARBNW8E5A0H5AJT71H7A','mb-01MBAVASVPCVP2M4FYMWDZD0MK','worker-3','worker','work',NULL,NULL,'op-01MBAVASV9G354RFS4SKT502H1','/srv/shop','working',NULL,NULL,0,0,0,1.7988817652389316559e+09,1.79888176580150651933e+09,'wt-01MBAVASVNTH7VPAM28JRQ388Q',0.0);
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
INSERT INTO "checkpoints" VALUES('wt-01MBAVARCPTC8YW8G3TY5Z6B4E',0,'start',1.79888176377958321572e+09,'86d6ba8127296825677e29543a07de7437b9978d','95a2dd88c2cf88d02892bc474240fda5f71a16e9',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBAVAS9BNYEMAS90WRJV513K',0,'start',1.79888176469681763652e+09,'42f1a745ca545610f6be76f221f5142a2fb5ddc5','3387dcd87dcf612df74e4c88c201c7f205a176e2',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBAVASVNTH7VPAM28JRQ388Q',0,'start',1.79888176528198409078e+09,'5dc6e7db6b66f101bf0008d13418fdf29a6c9309','3387dcd87dcf612df74e4c88c201c7f205a176e2',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBAVAS9BNYEMAS90WRJV513K',1,'edits',1.79888176654528379435e+09,'3f50875a318062c40a3ed8a9a696b672b7869327','03db528f2a033d379d9b01a846cf43f27693ce24','42f1a745ca545610f6be76f221f5142a2fb5ddc5',NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBAVASVNTH7VPAM28JRQ388Q',1,'edits',1.79888176661119699481e+09,'cba1ad964f0a6b9b68e759b42b54844b2cbbe714','0082b510d2083f656d97bb434af8129e028c45e0','5dc6e7db6b66f101bf0008d13418fdf29a6c9309',NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBAVASVNTH7VPAM28JRQ388Q',2,'turn',1.79888176695271015167e+09,'b20d95d0180e4bdf00f766c7d5dfce5438532b53','0082b510d2083f656d97bb434af8129e028c45e0','cba1ad964f0a6b9b68e759b42b54844b2cbbe714','Round the total.',NULL,NULL,1,'[]');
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
INSERT INTO "conflicts" VALUES('wt-01MBAVAS9BNYEMAS90WRJV513K+wt-01MBAVASVNTH7VPAM28JRQ388Q','/srv/shop','worker-2','worker-3','["wt-01MBAVAS9BNYEMAS90WRJV513K","wt-01MBAVASVNTH7VPAM28JRQ388Q"]','["mb-01MBAVAS9DBPMVKA2K763KFM2W","mb-01MBAVASVPCVP2M4FYMWDZD0MK"]','["tk-01MBAVARBJ9CNTDX4FGV568SX8","tk-01MBAVARBNW8E5A0H5AJT71H7A"]',0,'["price.py"]',1.79888176595221948618e+09);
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
INSERT INTO "drives" VALUES('rn-01MBAVARBDXYC16T8PQE9HJ7SX','/srv/shop','/srv/tmp/tmux-0/default','off',1.79888176672996020315e+09,1.79888176672996020315e+09,'standin','worker',1,'[{"reason_code":"run_stopped","message":"The run has stopped.","cause":"","task_id":null,"member_id":null,"verb":"run recover","arguments":{},"since":1798881766.9337227,"clears_at":null,"key":""}]','[]');
CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    run_id TEXT,
    member_id TEXT,
    task_id TEXT,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1.79888176364331746097e+09,'config.trusted',NULL,NULL,NULL,'{"digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117"}');
INSERT INTO "events" VALUES(2,1.79888176365878224376e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"personal"}');
INSERT INTO "events" VALUES(3,1.79888176367830085761e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"personal","was":"default"}');
INSERT INTO "events" VALUES(4,1.79888176368253040315e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"work"}');
INSERT INTO "events" VALUES(5,1.79888176368896389014e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"work","was":"personal"}');
INSERT INTO "events" VALUES(6,1.79888176369467830658e+09,'run.started','rn-01MBAVARBDXYC16T8PQE9HJ7SX',NULL,NULL,'{"project":"/srv/shop","target":"main"}');
INSERT INTO "events" VALUES(7,1.79888176369488453866e+09,'task.created','rn-01MBAVARBDXYC16T8PQE9HJ7SX',NULL,'tk-01MBAVARBE1DA5EBZAGCYN6GMJ','{"number":1,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(8,1.79888176369866776465e+09,'task.created','rn-01MBAVARBDXYC16T8PQE9HJ7SX',NULL,'tk-01MBAVARBJ9CNTDX4FGV568SX8','{"number":2,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(9,1.7988817637022268772e+09,'task.created','rn-01MBAVARBDXYC16T8PQE9HJ7SX',NULL,'tk-01MBAVARBNW8E5A0H5AJT71H7A','{"number":3,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(10,1.79888176370561695101e+09,'task.created','rn-01MBAVARBDXYC16T8PQE9HJ7SX',NULL,'tk-01MBAVARBS1AW8P5KYQZGZSVVX','{"number":4,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(11,1.79888176370920443536e+09,'task.created','rn-01MBAVARBDXYC16T8PQE9HJ7SX',NULL,'tk-01MBAVARBW2NTTSDPMX85ARX7Z','{"number":5,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(12,1.79888176371382379524e+09,'task.canceled','rn-01MBAVARBDXYC16T8PQE9HJ7SX',NULL,'tk-01MBAVARBS1AW8P5KYQZGZSVVX','{"number":4,"state":"canceled","caller":"operator","assignment_id":null}');
INSERT INTO "events" VALUES(13,1.79888176373965644836e+09,'assignment.created','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVARCQRT9MMP2GTSPY38HB','tk-01MBAVARBE1DA5EBZAGCYN6GMJ','{"assignment_id":"as-01MBAVARCQRT9MMP2GTSPY38HC","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(14,1.79888176373986721041e+09,'task.claimed','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVARCQRT9MMP2GTSPY38HB','tk-01MBAVARBE1DA5EBZAGCYN6GMJ','{"number":1,"state":"in_progress","caller":"operator","assignment_id":"as-01MBAVARCQRT9MMP2GTSPY38HC"}');
INSERT INTO "events" VALUES(15,1.79888176374055624006e+09,'member.created','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVARCQRT9MMP2GTSPY38HB','tk-01MBAVARBE1DA5EBZAGCYN6GMJ','{"name":"worker-1","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(16,1.79888176377305078501e+09,'worktree.created',NULL,'mb-01MBAVARCQRT9MMP2GTSPY38HB',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-1","branch":"rostra/worker-1"}');
INSERT INTO "events" VALUES(17,1.79888176379584670064e+09,'prompt.waiting','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVARCQRT9MMP2GTSPY38HB',NULL,'{"item_id":"in-01MBAVAREK7BC5E1204ZK35VVK","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(18,1.79888176430554318427e+09,'member.state','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVARCQRT9MMP2GTSPY38HB','tk-01MBAVARBE1DA5EBZAGCYN6GMJ','{"name":"worker-1","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(19,1.7988817643064882755e+09,'assignment.started','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVARCQRT9MMP2GTSPY38HB','tk-01MBAVARBE1DA5EBZAGCYN6GMJ','{"assignment_id":"as-01MBAVARCQRT9MMP2GTSPY38HC","state":"working"}');
INSERT INTO "events" VALUES(20,1.79888176439243102069e+09,'assignment.submitted','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVARCQRT9MMP2GTSPY38HB','tk-01MBAVARBE1DA5EBZAGCYN6GMJ','{"assignment_id":"as-01MBAVARCQRT9MMP2GTSPY38HC","state":"submitted","result":"711ed0b5787062c733b3e106ab687431069ebc04"}');
INSERT INTO "events" VALUES(21,1.79888176439271235467e+09,'task.submitted','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVARCQRT9MMP2GTSPY38HB','tk-01MBAVARBE1DA5EBZAGCYN6GMJ','{"number":1,"state":"submitted","caller":"mb-01MBAVARCQRT9MMP2GTSPY38HB","assignment_id":"as-01MBAVARCQRT9MMP2GTSPY38HC"}');
INSERT INTO "events" VALUES(22,1.79888176439302039147e+09,'mail.sent','rn-01MBAVARBDXYC16T8PQE9HJ7SX',NULL,NULL,'{"sender":"worker-1","recipient":"operator"}');
INSERT INTO "events" VALUES(23,1.79888176450539422034e+09,'assignment.integrated','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVARCQRT9MMP2GTSPY38HB','tk-01MBAVARBE1DA5EBZAGCYN6GMJ','{"integrated_commit":"711ed0b5787062c733b3e106ab687431069ebc04","assignment_id":"as-01MBAVARCQRT9MMP2GTSPY38HC","state":"submitted"}');
INSERT INTO "events" VALUES(24,1.79888176452662730217e+09,'assignment.closed','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVARCQRT9MMP2GTSPY38HB','tk-01MBAVARBE1DA5EBZAGCYN6GMJ','{"assignment_id":"as-01MBAVARCQRT9MMP2GTSPY38HC","state":"closed"}');
INSERT INTO "events" VALUES(25,1.79888176452706933022e+09,'task.closed','rn-01MBAVARBDXYC16T8PQE9HJ7SX',NULL,'tk-01MBAVARBE1DA5EBZAGCYN6GMJ','{"number":1,"state":"closed","caller":"operator","assignment_id":"as-01MBAVARCQRT9MMP2GTSPY38HC"}');
INSERT INTO "events" VALUES(26,1.79888176463585734363e+09,'member.state','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVARCQRT9MMP2GTSPY38HB','tk-01MBAVARBE1DA5EBZAGCYN6GMJ','{"name":"worker-1","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(27,1.7988817646572744846e+09,'assignment.created','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVAS9DBPMVKA2K763KFM2W','tk-01MBAVARBJ9CNTDX4FGV568SX8','{"assignment_id":"as-01MBAVAS9DBPMVKA2K763KFM2X","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(28,1.79888176465748763081e+09,'task.claimed','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVAS9DBPMVKA2K763KFM2W','tk-01MBAVARBJ9CNTDX4FGV568SX8','{"number":2,"state":"in_progress","caller":"operator","assignment_id":"as-01MBAVAS9DBPMVKA2K763KFM2X"}');
INSERT INTO "events" VALUES(29,1.79888176465825486184e+09,'member.created','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVAS9DBPMVKA2K763KFM2W','tk-01MBAVARBJ9CNTDX4FGV568SX8','{"name":"worker-2","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(30,1.79888176468969774243e+09,'worktree.created',NULL,'mb-01MBAVAS9DBPMVKA2K763KFM2W',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-2","branch":"rostra/worker-2"}');
INSERT INTO "events" VALUES(31,1.79888176471292901038e+09,'prompt.waiting','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVAS9DBPMVKA2K763KFM2W',NULL,'{"item_id":"in-01MBAVASB84NQTV88H2PVCBNRP","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(32,1.79888176522012948992e+09,'member.state','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVAS9DBPMVKA2K763KFM2W','tk-01MBAVARBJ9CNTDX4FGV568SX8','{"name":"worker-2","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(33,1.79888176522106885907e+09,'assignment.started','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVAS9DBPMVKA2K763KFM2W','tk-01MBAVARBJ9CNTDX4FGV568SX8','{"assignment_id":"as-01MBAVAS9DBPMVKA2K763KFM2X","state":"working"}');
INSERT INTO "events" VALUES(34,1.7988817652427351475e+09,'assignment.created','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVASVPCVP2M4FYMWDZD0MK','tk-01MBAVARBNW8E5A0H5AJT71H7A','{"assignment_id":"as-01MBAVASVPCVP2M4FYMWDZD0MM","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(35,1.79888176524295306203e+09,'task.claimed','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVASVPCVP2M4FYMWDZD0MK','tk-01MBAVARBNW8E5A0H5AJT71H7A','{"number":3,"state":"in_progress","caller":"operator","assignment_id":"as-01MBAVASVPCVP2M4FYMWDZD0MM"}');
INSERT INTO "events" VALUES(36,1.79888176524384236338e+09,'member.created','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVASVPCVP2M4FYMWDZD0MK','tk-01MBAVARBNW8E5A0H5AJT71H7A','{"name":"worker-3","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(37,1.79888176527575421328e+09,'worktree.created',NULL,'mb-01MBAVASVPCVP2M4FYMWDZD0MK',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-3","branch":"rostra/worker-3"}');
INSERT INTO "events" VALUES(38,1.79888176529877161983e+09,'prompt.waiting','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVASVPCVP2M4FYMWDZD0MK',NULL,'{"item_id":"in-01MBAVASXJTTF0YCGC3X72K0B3","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(39,1.79888176580073881147e+09,'member.state','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVASVPCVP2M4FYMWDZD0MK','tk-01MBAVARBNW8E5A0H5AJT71H7A','{"name":"worker-3","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(40,1.79888176580174803729e+09,'assignment.started','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVASVPCVP2M4FYMWDZD0MK','tk-01MBAVARBNW8E5A0H5AJT71H7A','{"assignment_id":"as-01MBAVASVPCVP2M4FYMWDZD0MM","state":"working"}');
INSERT INTO "events" VALUES(41,1.79888176588262510297e+09,'assignment.submitted','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVAS9DBPMVKA2K763KFM2W','tk-01MBAVARBJ9CNTDX4FGV568SX8','{"assignment_id":"as-01MBAVAS9DBPMVKA2K763KFM2X","state":"submitted","result":"ffac86fafeffa68d0bc0e6bdd50edb6610e0bcab"}');
INSERT INTO "events" VALUES(42,1.79888176588291287417e+09,'task.submitted','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVAS9DBPMVKA2K763KFM2W','tk-01MBAVARBJ9CNTDX4FGV568SX8','{"number":2,"state":"submitted","caller":"mb-01MBAVAS9DBPMVKA2K763KFM2W","assignment_id":"as-01MBAVAS9DBPMVKA2K763KFM2X"}');
INSERT INTO "events" VALUES(43,1.79888176588323926924e+09,'mail.sent','rn-01MBAVARBDXYC16T8PQE9HJ7SX',NULL,NULL,'{"sender":"worker-2","recipient":"operator"}');
INSERT INTO "events" VALUES(44,1.7988817659645297527e+09,'workspace.conflict','rn-01MBAVARBDXYC16T8PQE9HJ7SX',NULL,'tk-01MBAVARBJ9CNTDX4FGV568SX8','{"one":"worker-2","other":"worker-3","paths":["price.py"]}');
INSERT INTO "events" VALUES(45,1.79888176597393751147e+09,'member.created',NULL,'mb-01MBAVATJJPFBXCTSSMW1FMHYQ',NULL,'{"name":"ada","backend":"standin","role":null}');
INSERT INTO "events" VALUES(46,1.79888176647666954994e+09,'member.state',NULL,'mb-01MBAVATJJPFBXCTSSMW1FMHYQ',NULL,'{"name":"ada","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(47,1.7988817664827575684e+09,'prompt.waiting',NULL,'mb-01MBAVATJJPFBXCTSSMW1FMHYQ',NULL,'{"item_id":"in-01MBAVAV2JH5EM800AX7NX4WPJ","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(48,1.79888176648766160009e+09,'prompt.typing',NULL,'mb-01MBAVATJJPFBXCTSSMW1FMHYQ',NULL,'{"item_id":"in-01MBAVAV2JH5EM800AX7NX4WPJ","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(49,1.79888176653249859805e+09,'prompt.sent',NULL,'mb-01MBAVATJJPFBXCTSSMW1FMHYQ',NULL,'{"item_id":"in-01MBAVAV2JH5EM800AX7NX4WPJ","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(50,1.79888176654201388362e+09,'member.state',NULL,'mb-01MBAVATJJPFBXCTSSMW1FMHYQ',NULL,'{"name":"ada","state":"waiting","was":"idle"}');
INSERT INTO "events" VALUES(51,1.79888176656447029114e+09,'prompt.typing','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVAS9DBPMVKA2K763KFM2W',NULL,'{"item_id":"in-01MBAVASB84NQTV88H2PVCBNRP","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(52,1.79888176660898756976e+09,'prompt.sent','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVAS9DBPMVKA2K763KFM2W',NULL,'{"item_id":"in-01MBAVASB84NQTV88H2PVCBNRP","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(53,1.79888176663173079495e+09,'prompt.typing','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVASVPCVP2M4FYMWDZD0MK',NULL,'{"item_id":"in-01MBAVASXJTTF0YCGC3X72K0B3","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(54,1.798881766677243948e+09,'prompt.sent','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVASVPCVP2M4FYMWDZD0MK',NULL,'{"item_id":"in-01MBAVASXJTTF0YCGC3X72K0B3","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(55,1.7988817666922605038e+09,'prompt.waiting',NULL,'mb-01MBAVATJJPFBXCTSSMW1FMHYQ',NULL,'{"item_id":"in-01MBAVAV931MTAT1PZ152WMG29","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(56,1.79888176670311617857e+09,'mail.sent','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVATJJPFBXCTSSMW1FMHYQ',NULL,'{"sender":"operator","recipient":"ada"}');
INSERT INTO "events" VALUES(57,1.79888176670369744295e+09,'prompt.waiting',NULL,'mb-01MBAVATJJPFBXCTSSMW1FMHYQ',NULL,'{"item_id":"in-01MBAVAV9F0B5TPHC0C08RWKW5","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(58,1.7988817667472858429e+09,'drive.driving','rn-01MBAVARBDXYC16T8PQE9HJ7SX',NULL,NULL,'{}');
INSERT INTO "events" VALUES(59,1.7988817667944402694e+09,'worktree.removed',NULL,'mb-01MBAVARCQRT9MMP2GTSPY38HB',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-1","branch":"rostra/worker-1","tip":"711ed0b5787062c733b3e106ab687431069ebc04"}');
INSERT INTO "events" VALUES(60,1.7988817668085846901e+09,'run.stopping','rn-01MBAVARBDXYC16T8PQE9HJ7SX',NULL,NULL,'{}');
INSERT INTO "events" VALUES(61,1.7988817669263556004e+09,'member.state','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVAS9DBPMVKA2K763KFM2W','tk-01MBAVARBJ9CNTDX4FGV568SX8','{"name":"worker-2","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(62,1.79888176692901778216e+09,'member.state','rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVASVPCVP2M4FYMWDZD0MK','tk-01MBAVARBNW8E5A0H5AJT71H7A','{"name":"worker-3","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(63,1.79888176693145918844e+09,'member.state',NULL,'mb-01MBAVATJJPFBXCTSSMW1FMHYQ',NULL,'{"name":"ada","state":"exited","was":"waiting"}');
INSERT INTO "events" VALUES(64,1.79888176693227076537e+09,'run.stopped','rn-01MBAVARBDXYC16T8PQE9HJ7SX',NULL,NULL,'{}');
INSERT INTO "events" VALUES(65,1.79888176693674731254e+09,'drive.attempt','rn-01MBAVARBDXYC16T8PQE9HJ7SX',NULL,'tk-01MBAVARBNW8E5A0H5AJT71H7A','{"cause":"idle","attempt":1}');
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
INSERT INTO "forge_repositories" VALUES('/srv/shop','rp-01MBAVAVH4WB0GQGG0P4K15966','{"kind":"gitea","host":"https://git.example.invalid","owner":"owner","name":"shop"}','me',3,1.79888176694913196561e+09,0.0,0,0.0,NULL,'R1','[]');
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
INSERT INTO "hosts" VALUES('box','me@box.invalid','rostra',NULL,NULL,1.79888176693372273443e+09,NULL,'[{"id":"mb-01MBAVATJJPFBXCTSSMW1FMHYQ","name":"ada","backend":"standin","origin":"spawned","state":"waiting","state_since":1798881766.541941,"reason":"a dialog is open","freshness":"CACHED","pane_id":"%2","session_id":null,"project":"/srv/shop","cwd":"/srv/shop","branch":"main","account":null,"role":null,"task_id":null,"permissions":"workspace-write","host":null,"place":null,"cpu_pct":1.0,"memory_bytes":11698176,"tokens":null,"context_pct":null,"limited_until":null,"dialog_id":"dg-cfdddacd5a","exit_code":null,"unseen":false,"queued":2,"held_because":"dialog_open"}]','[]',0);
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
INSERT INTO "inspections" VALUES('as-01MBAVARCQRT9MMP2GTSPY38HC as 711ed0b5787062c733b3e106ab687431069ebc04','tk-01MBAVARBE1DA5EBZAGCYN6GMJ','["cart.py"]','[]','[]','4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945','[]',0,0,1,0);
INSERT INTO "inspections" VALUES('as-01MBAVASVPCVP2M4FYMWDZD0MM 0000000000000000000000000000000000000000','tk-01MBAVARBNW8E5A0H5AJT71H7A','["tests/a.py"]','["tests"]','["tests/a.py"]','0000000000000000000000000000000000000000000000000000000000000000','[{"reason_code":"deleted_tests","paths":["tests/a.py"],"message":"It deletes tests in tests/a.py."}]',0,0,NULL,NULL);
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
INSERT INTO "integrations" VALUES('ig-01MBAVAS1NMTZ623VTABJDWA7W','/srv/shop','as-01MBAVARCQRT9MMP2GTSPY38HC','tk-01MBAVARBE1DA5EBZAGCYN6GMJ','op-01MBAVAS1FX436J911T7X7BC8F','711ed0b5787062c733b3e106ab687431069ebc04','main','rebase',1.79888176440529894833e+09,'done','011599c762331bfcda978637deb267f9eee7afe4','711ed0b5787062c733b3e106ab687431069ebc04','/srv/shop','integrated',NULL,'["cart.py"]',1.79888176450513029096e+09,'wt-01MBAVARCPTC8YW8G3TY5Z6B4E','vd-01MBAVAS4344173YCFKAFX8XWE');
CREATE TABLE issue_links (
    subject_id TEXT PRIMARY KEY,
    repository TEXT NOT NULL,
    number INTEGER NOT NULL
);
INSERT INTO "issue_links" VALUES('tk-01MBAVARBNW8E5A0H5AJT71H7A','https://git.example.invalid/owner/shop',7);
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
INSERT INTO "items" VALUES('in-01MBAVAREK7BC5E1204ZK35VVK','mb-01MBAVARCQRT9MMP2GTSPY38HB','prompt','You are worker-1, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-1. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 1 (tk-01MBAVARBE1DA5EBZAGCYN6GMJ): Add the cart

Add the cart.
It''s ''quoted'', and has tests.',1.79888176379560375209e+09,NULL,NULL,'op-01MBAVARCBKRKCBVV62J6YQQM0','operator','waiting','queued_not_sent','not_running',NULL,NULL,'0','{"home":"/srv/accounts/work","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-3","session_id":"5e55","folder":null}',NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBAVASB84NQTV88H2PVCBNRP','mb-01MBAVAS9DBPMVKA2K763KFM2W','prompt','You are worker-2, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-2. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 2 (tk-01MBAVARBJ9CNTDX4FGV568SX8): Price in €

Price in €.
It''s ''quoted'', and has tests.',1.79888176471267867092e+09,NULL,NULL,'op-01MBAVAS93PBQARHD7YCJD9DGY','operator','sent','submitted_exact_tab',NULL,NULL,1.79888176657426977159e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-2","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MBAVAS9DBPMVKA2K763KFM2W"}',NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBAVASXJTTF0YCGC3X72K0B3','mb-01MBAVASVPCVP2M4FYMWDZD0MK','prompt','You are worker-3, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-3. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 3 (tk-01MBAVARBNW8E5A0H5AJT71H7A): Round the total

Round the total.
It''s ''quoted'', and has tests.',1.79888176529852485659e+09,NULL,NULL,'op-01MBAVASV9G354RFS4SKT502H1','operator','sent','submitted_exact_tab',NULL,NULL,1.79888176664211201665e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-3","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MBAVASVPCVP2M4FYMWDZD0MK"}',NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBAVAV2JH5EM800AX7NX4WPJ','mb-01MBAVATJJPFBXCTSSMW1FMHYQ','prompt','LAB:ask=make',1.79888176648249602318e+09,1.7989681664824960232e+09,NULL,'op-01MBAVAV2HVXH6Q69CD5FXCANK','operator','sent','submitted_exact_tab',NULL,NULL,1.79888176649769282334e+09,NULL,'{"home":"/srv/home","cwd":"/srv/shop","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MBAVATJJPFBXCTSSMW1FMHYQ"}',NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBAVAV931MTAT1PZ152WMG29','mb-01MBAVATJJPFBXCTSSMW1FMHYQ','prompt','Then tidy up.',1.79888176669198131558e+09,1.7989681666919813156e+09,NULL,'op-01MBAVAV8WEZEKRYMGP0N45WJV','operator','waiting','queued_not_sent','dialog_open',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBAVAV9F0B5TPHC0C08RWKW5','mb-01MBAVATJJPFBXCTSSMW1FMHYQ','notice','Rostra: you have new mail. Read it with the rostra `inbox` tool (or `rostra inbox`), then `inbox_ack` it.',1.79888176670347905159e+09,NULL,'rostra:mail','op-01MBAVAV973Z8SVBH2M9QBV49P','operator','waiting','queued_not_sent',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'[]');
CREATE TABLE launch_choices (
    project TEXT NOT NULL,
    at REAL NOT NULL,
    coding_agent TEXT NOT NULL,
    model TEXT,
    permissions TEXT NOT NULL,
    worktree INTEGER NOT NULL,
    account TEXT
);
INSERT INTO "launch_choices" VALUES('/srv/shop',1.79888176647730493548e+09,'standin',NULL,'workspace-write',0,NULL);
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
    waits_for_command INTEGER NOT NULL
);
INSERT INTO "leases" VALUES('mb-left','night',NULL,0,'rostra-left','[]',1.79888176693372273443e+09,'ended',NULL,NULL,'[]',0);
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
INSERT INTO "mail" VALUES(1,1.79888176439295196531e+09,'rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVARCQRT9MMP2GTSPY38HB','worker-1','operator','worker-1 finished task 1 (tk-01MBAVARBE1DA5EBZAGCYN6GMJ, assignment as-01MBAVARCQRT9MMP2GTSPY38HC): Add the cart
Next: `workspace integrate` the assignment as-01MBAVARCQRT9MMP2GTSPY38HC and `task close` the task, or `task reopen` it.

All done.','op-01MBAVAS11YXZYR3MRZSFGVJQ7','acknowledged','tk-01MBAVARBE1DA5EBZAGCYN6GMJ');
INSERT INTO "mail" VALUES(2,1.79888176588315486909e+09,'rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVAS9DBPMVKA2K763KFM2W','worker-2','operator','worker-2 finished task 2 (tk-01MBAVARBJ9CNTDX4FGV568SX8, assignment as-01MBAVAS9DBPMVKA2K763KFM2X): Price in €
Next: `workspace integrate` the assignment as-01MBAVAS9DBPMVKA2K763KFM2X and `task close` the task, or `task reopen` it.

All done.','op-01MBAVATFMR3JJY9207F4XN683','read','tk-01MBAVARBJ9CNTDX4FGV568SX8');
INSERT INTO "mail" VALUES(3,1.79888176670301032063e+09,'rn-01MBAVARBDXYC16T8PQE9HJ7SX','operator','operator','mb-01MBAVATJJPFBXCTSSMW1FMHYQ','The schema has landed.','op-01MBAVAV973Z8SVBH2M9QBV49P','announced',NULL);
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
INSERT INTO "member_sessions" VALUES('mb-01MBAVASVPCVP2M4FYMWDZD0MK','worker-3','standin','5e55','/srv/accounts/work','/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-3','/srv/shop','rn-01MBAVARBDXYC16T8PQE9HJ7SX','tk-01MBAVARBNW8E5A0H5AJT71H7A',1.7988817652389228344e+09);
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
INSERT INTO "members" VALUES('mb-01MBAVARCQRT9MMP2GTSPY38HB','worker-1','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-1','/srv/home',0.0,1.79888176373585462566e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20000","ROSTRA_ASSIGNMENT":"as-01MBAVARCQRT9MMP2GTSPY38HC","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBAVARCQRT9MMP2GTSPY38HB/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBAVARCQRT9MMP2GTSPY38HB/no-push.gitconfig''"}','rn-01MBAVARBDXYC16T8PQE9HJ7SX','worker','tk-01MBAVARBE1DA5EBZAGCYN6GMJ',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','68-1798881763','%0',69,76,2723921,1,-15,1.79888176463349175457e+09,'exited',1.7988817646357750892e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,NULL,NULL,1.7988817646357750892e+09,NULL,NULL,'[]',NULL,NULL,NULL,NULL,0,'{}',0,1.79888176381353354451e+09,NULL,0,'{}');
INSERT INTO "members" VALUES('mb-01MBAVAS9DBPMVKA2K763KFM2W','worker-2','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-2','/srv/home',0.0,1.79888176465347266203e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20010","ROSTRA_ASSIGNMENT":"as-01MBAVAS9DBPMVKA2K763KFM2X","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBAVAS9DBPMVKA2K763KFM2W/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBAVAS9DBPMVKA2K763KFM2W/no-push.gitconfig''"}','rn-01MBAVARBDXYC16T8PQE9HJ7SX','worker','tk-01MBAVARBJ9CNTDX4FGV568SX8',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','304-1798881764','%0',305,312,2724013,1,-15,1.79888176692403316497e+09,'exited',1.79888176692627024646e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'rostra/worker-2',NULL,1.79888176692627024646e+09,NULL,NULL,'[]',NULL,NULL,NULL,NULL,0,'{}',0,1.79888176473353481295e+09,NULL,0,'{}');
INSERT INTO "members" VALUES('mb-01MBAVASVPCVP2M4FYMWDZD0MK','worker-3','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-3','/srv/home',0.0,1.7988817652389228344e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20020","ROSTRA_ASSIGNMENT":"as-01MBAVASVPCVP2M4FYMWDZD0MM","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBAVASVPCVP2M4FYMWDZD0MK/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBAVASVPCVP2M4FYMWDZD0MK/no-push.gitconfig''"}','rn-01MBAVARBDXYC16T8PQE9HJ7SX','worker','tk-01MBAVARBNW8E5A0H5AJT71H7A',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','304-1798881764','%1',392,399,2724071,1,-15,1.79888176692702817915e+09,'exited',1.79888176692897868149e+09,'stopped','unknown','not_running','{"question":"Allow make?","options":["Yes","No"],"selected":null}',NULL,NULL,0,0,0,'rostra/worker-3','{"tokens":1200,"context_pct":0.6,"quota":{"windows":[{"minutes":300,"used_pct":42.5,"resets_at":1798885366.9337227}],"at":1798881766.9337227},"refused":null,"cursor":null}',1.79888176692897868149e+09,'{"at":1798881766.9337227,"cpu_seconds":1.5,"cpu_pct":2.0,"memory_bytes":1048576}',NULL,'[]',NULL,NULL,NULL,NULL,0,'{}',0,1.79888176531353497509e+09,NULL,0,'{}');
INSERT INTO "members" VALUES('mb-01MBAVATJJPFBXCTSSMW1FMHYQ','ada','standin','spawned','/srv/shop','/srv/shop','/srv/home',0.0,1.79888176597037029265e+09,1,'workspace-write',NULL,'{}',NULL,NULL,NULL,NULL,'[]',NULL,0,1,'/srv/tmp/tmux-0/default','304-1798881764','%2',556,563,2724139,1,-15,1.79888176692945957182e+09,'exited',1.79888176693138027197e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'main',NULL,1.79888176693138027197e+09,NULL,NULL,'[]',NULL,NULL,NULL,NULL,0,'{}',0,1.79888176599353480332e+09,NULL,0,'{}');
CREATE TABLE nights (
    run_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    report TEXT NOT NULL,
    PRIMARY KEY (run_id, number)
);
INSERT INTO "nights" VALUES('rn-01MBAVARBDXYC16T8PQE9HJ7SX',1,1.79888176694725108149e+09,'{"run_id": "rn-01MBAVARBDXYC16T8PQE9HJ7SX", "goal": null, "autopilot": "off", "autopilot_at": null, "night": 1, "branches": {"main": null}, "fates": {}, "counts": {"landed": 1, "working": 2, "canceled": 1, "waiting": 1}, "seconds": 3, "tokens": 0, "usd": 0.0, "partial": false, "obstacles": [{"reason_code": "run_stopped", "message": "The run has stopped.", "command": "rostra run recover ID --reason TEXT --execute", "task_id": null, "member_id": null}], "tasks": [{"id": "tk-01MBAVARBJ9CNTDX4FGV568SX8", "number": 2, "title": "Price in \u20ac", "outcome": "working", "why": "worker-2 has submitted it.", "command": "rostra task show 2", "commit": null, "held_paths": [], "flags": [], "attempts": 0, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "All done.", "added": null, "removed": null, "review": null, "review_summary": "", "reverted": null}, {"id": "tk-01MBAVARBNW8E5A0H5AJT71H7A", "number": 3, "title": "Round the total", "outcome": "working", "why": "worker-3 ended before it finished.", "command": "rostra task show 3", "commit": null, "held_paths": [], "flags": [], "attempts": 1, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "", "added": null, "removed": null, "review": null, "review_summary": "", "reverted": null}, {"id": "tk-01MBAVARBW2NTTSDPMX85ARX7Z", "number": 5, "title": "Ship it", "outcome": "waiting", "why": "It waits for task 2, 3.", "command": null, "commit": null, "held_paths": [], "flags": [], "attempts": 0, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "", "added": null, "removed": null, "review": null, "review_summary": "", "reverted": null}, {"id": "tk-01MBAVARBE1DA5EBZAGCYN6GMJ", "number": 1, "title": "Add the cart", "outcome": "landed", "why": "", "command": "rostra task show 1", "commit": "711ed0b5787062c733b3e106ab687431069ebc04", "held_paths": [], "flags": [], "attempts": 0, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "All done.", "added": 1, "removed": 0, "review": null, "review_summary": "", "reverted": null}, {"id": "tk-01MBAVARBS1AW8P5KYQZGZSVVX", "number": 4, "title": "Drop the fax", "outcome": "canceled", "why": "No one has one.", "command": null, "commit": null, "held_paths": [], "flags": [], "attempts": 0, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "", "added": null, "removed": null, "review": null, "review_summary": "", "reverted": null}]}');
CREATE TABLE notified (
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    since REAL NOT NULL,
    PRIMARY KEY (subject, kind, detail)
);
INSERT INTO "notified" VALUES('mb-01MBAVATJJPFBXCTSSMW1FMHYQ','waiting','dg-cfdddacd5a',1.79888176654194092748e+09);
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
INSERT INTO "pull_requests" VALUES('pr-01MBAVAVH57RPVBEY2AV4QE5D4','rp-01MBAVAVH4WB0GQGG0P4K15966','wt-01MBAVASVNTH7VPAM28JRQ388Q',8,'closed','1111111111111111111111111111111111111111','1111111111111111111111111111111111111111',NULL,'{"number":8,"url":"https://git.example.invalid/owner/shop/pulls/8","title":"Round the total","body":"Closes #7","state":"closed","draft":false,"head":"1111111111111111111111111111111111111111","head_branch":"rostra/worker-3","head_repository":"owner/shop","base_branch":"main","mergeable":true,"merge_state":"unknown","lacked_tip":null,"has_queue":false,"queued":false,"checks_hidden":false,"head_repository_id":null,"merge_commit":null,"checks":[{"name":"tests","state":"failed","description":"2 failed","url":"","job_id":null}],"reviews":[{"author":"reviewer","state":"changes_requested","can_push":null}],"comments":[{"id":"c1","author":"reviewer","body":"Round up.","path":"price.py","line":1,"standing":"writer"}],"stamp":{"pull":"","checks":""}}','[]',1.79888176694945812225e+09,1,0.0,1,'["c1"]','[]',NULL,NULL,NULL);
CREATE TABLE pushes (
    worktree_id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    remote TEXT NOT NULL,
    branch TEXT NOT NULL,
    pushed TEXT,
    pushing TEXT,
    theirs TEXT
, source TEXT);
INSERT INTO "pushes" VALUES('wt-01MBAVASVNTH7VPAM28JRQ388Q','/srv/shop','origin','rostra/worker-3','1111111111111111111111111111111111111111',NULL,NULL,NULL);
CREATE TABLE questions (
    id TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    assignment_id TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    text TEXT NOT NULL,
    asked_at REAL NOT NULL,
    answer TEXT
);
INSERT INTO "questions" VALUES('qu-1','tk-01MBAVARBNW8E5A0H5AJT71H7A','as-01MBAVASVPCVP2M4FYMWDZD0MM',0,'Tabs or spaces?',1798881766.94795,'Spaces.');
CREATE TABLE quota_samples (
    backend TEXT NOT NULL,
    home TEXT NOT NULL,
    at REAL NOT NULL,
    windows TEXT NOT NULL,
    limited INTEGER NOT NULL,
    limited_until REAL,
    PRIMARY KEY (backend, home, limited, at)
);
INSERT INTO "quota_samples" VALUES('claude','/srv/accounts/work',1.79888176693372273443e+09,'[{"minutes":300,"used_pct":42.5,"resets_at":1798885366.9337227}]',0,NULL);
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
INSERT INTO "race_entries" VALUES('wt-01MBAVASVNTH7VPAM28JRQ388Q','/srv/shop','totals','Round the total.','standin','m1',2,0);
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
INSERT INTO "receipts" VALUES(1,'op-01MBAVAR9JK9TD1ADKYC57262X',1.79888176363511443139e+09,'config trust','operator','rostra config trust --execute','e446b4ef9afa94b9ecaf18ee32e321edae3740093b17f6760308514534e88df8','done',0,'{"schema":"rostra.config-trust.v1","status":"ok","reason_code":"workspace_trusted","next_action":"none","message":"Trusted [workspace] in /srv/shop/rostra.toml. `validate` runs what agents wrote. When you ask for it or for `setup`, they run as you, in no sandbox.","file":"/srv/shop/rostra.toml","digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117","trusted":true,"text":"[workspace]\nvalidate = \"echo checked\"","operation_id":"op-01MBAVAR9JK9TD1ADKYC57262X"}');
INSERT INTO "receipts" VALUES(2,'op-01MBAVARA0NX3ESCEEW3267FYV',1.79888176364905643463e+09,'auth save','operator','rostra auth save personal --home ''<home>'' --execute','c0a46c8e7525168cecc54e52a206367adf7019ab9da31ba727659cb2fae524bc','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved personal. Choose it with `rostra auth use personal --coding-agent claude -x`.","backend":"claude","label":"personal","logged_in":true,"operation_id":"op-01MBAVARA0NX3ESCEEW3267FYV"}');
INSERT INTO "receipts" VALUES(3,'op-01MBAVARAF9XQNPBPAC0CPMXEV',1.79888176366400742529e+09,'auth use','operator','rostra auth use personal --execute','3f4ded989fa8042e13904a68a9d0f16d3517d957a0639b93619e0a3b86648839','done',0,'{"schema":"rostra.auth-use.v1","status":"warning","reason_code":"account_selected","next_action":"none","message":"New launches of claude use personal (capacity unknown). ANTHROPIC_AUTH_TOKEN is set, and claude prefers it to the login of any account. Unset it to use the account.","backend":"claude","selected":"personal","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"default","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"warnings":["account_overridden"],"operation_id":"op-01MBAVARAF9XQNPBPAC0CPMXEV"}');
INSERT INTO "receipts" VALUES(4,'op-01MBAVARB169A1PPVY99ZP8E9E',1.79888176368131685262e+09,'auth save','operator','rostra auth save work --home ''<home>'' --execute','c45eadbbc632d8319456826bbc0e6984b165e8c551edc2c4a1a3bd8dc1802a04','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved work. Choose it with `rostra auth use work --coding-agent claude -x`.","backend":"claude","label":"work","logged_in":true,"operation_id":"op-01MBAVARB169A1PPVY99ZP8E9E"}');
INSERT INTO "receipts" VALUES(5,'op-01MBAVARB4CW5J61K6AZHARNR8',1.79888176368491315834e+09,'auth use','operator','rostra auth use work --execute','7c2147bb37fc3f9f8224d681a43d2872e4a78d6f91bd886f43aea107ae41a4d7','done',0,'{"schema":"rostra.auth-use.v1","status":"warning","reason_code":"account_selected","next_action":"none","message":"New launches of claude use work (capacity unknown). ANTHROPIC_AUTH_TOKEN is set, and claude prefers it to the login of any account. Unset it to use the account.","backend":"claude","selected":"work","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"personal","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"warnings":["account_overridden"],"operation_id":"op-01MBAVARB4CW5J61K6AZHARNR8"}');
INSERT INTO "receipts" VALUES(6,'op-01MBAVARBCQR90BVMXJ5WDG658',1.79888176369292807576e+09,'task create','operator','rostra task create ''Add the cart'' --description ''<description>'' --group Shop --execute','1e76c0272679b5c4d1f9e7dcb6e82fc4f7c890db1eb41eeccf9a9dbf9795e815','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 1 (tk-01MBAVARBE1DA5EBZAGCYN6GMJ).","task_id":"tk-01MBAVARBE1DA5EBZAGCYN6GMJ","number":1,"state":"open","run_id":"rn-01MBAVARBDXYC16T8PQE9HJ7SX","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBAVARBCQR90BVMXJ5WDG658"}');
INSERT INTO "receipts" VALUES(7,'op-01MBAVARBHP127Y8M03611QQHS',1.79888176369754433639e+09,'task create','operator','rostra task create ''Price in €'' --description ''<description>'' --group Shop --execute','9da9accb2c00d18b42af4a40437d6376a2479575a9d52bee883a69df9c8ca6d2','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 2 (tk-01MBAVARBJ9CNTDX4FGV568SX8).","task_id":"tk-01MBAVARBJ9CNTDX4FGV568SX8","number":2,"state":"open","run_id":"rn-01MBAVARBDXYC16T8PQE9HJ7SX","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBAVARBHP127Y8M03611QQHS"}');
INSERT INTO "receipts" VALUES(8,'op-01MBAVARBNW8E5A0H5AJT71H79',1.79888176370127129554e+09,'task create','operator','rostra task create ''Round the total'' --description ''<description>'' --group Shop --execute','13462443470ac30c2e00cf676f279e3b9de0dcc0691228ead025217b1fc40f19','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 3 (tk-01MBAVARBNW8E5A0H5AJT71H7A).","task_id":"tk-01MBAVARBNW8E5A0H5AJT71H7A","number":3,"state":"open","run_id":"rn-01MBAVARBDXYC16T8PQE9HJ7SX","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBAVARBNW8E5A0H5AJT71H79"}');
INSERT INTO "receipts" VALUES(9,'op-01MBAVARBRM8WKRDTBX31KHXS0',1.79888176370467710489e+09,'task create','operator','rostra task create ''Drop the fax'' --description ''<description>'' --group Shop --execute','c7c87c3bf813faaf54cf7590756b77d9295d53e7448dad2f13fa2318c476d0b6','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 4 (tk-01MBAVARBS1AW8P5KYQZGZSVVX).","task_id":"tk-01MBAVARBS1AW8P5KYQZGZSVVX","number":4,"state":"open","run_id":"rn-01MBAVARBDXYC16T8PQE9HJ7SX","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBAVARBRM8WKRDTBX31KHXS0"}');
INSERT INTO "receipts" VALUES(10,'op-01MBAVARBVWC0QSA2SRSGPTW44',1.79888176370802831648e+09,'task create','operator','rostra task create ''Ship it'' --after 2 --after 3 --execute','82f160b4b8d93ab759ff8dc9e5edcaa2af2d48c1065bf14d1ecedb4422a80b81','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 5 (tk-01MBAVARBW2NTTSDPMX85ARX7Z). It waits for 2 tasks.","task_id":"tk-01MBAVARBW2NTTSDPMX85ARX7Z","number":5,"state":"open","run_id":"rn-01MBAVARBDXYC16T8PQE9HJ7SX","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBAVARBVWC0QSA2SRSGPTW44"}');
INSERT INTO "receipts" VALUES(11,'op-01MBAVARC07CDD0R80XZSQ7HVP',1.79888176371254611017e+09,'task cancel','operator','rostra task cancel 4 --reason ''No one has one.'' --execute','e5cd44897995587be2acd796e1492469c2b52eea3c6fb51dea27604bd134919c','done',0,'{"schema":"rostra.task-cancel.v1","status":"ok","reason_code":"task_canceled","next_action":"none","message":"Canceled task 4.","task_id":"tk-01MBAVARBS1AW8P5KYQZGZSVVX","number":4,"state":"canceled","run_id":"rn-01MBAVARBDXYC16T8PQE9HJ7SX","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBAVARC07CDD0R80XZSQ7HVP"}');
INSERT INTO "receipts" VALUES(12,'op-01MBAVARCBKRKCBVV62J6YQQM0',1.79888176372315692903e+09,'spawn','operator','rostra spawn worker --task 1 --coding-agent standin --execute','cc422c823ebfcff7d6d61fecae29fcffda33abdd0841f1d9c6535d12c931a54c','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-1 on task 1 in pane %0. It is idle.","member":"worker-1","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MBAVARBE1DA5EBZAGCYN6GMJ","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-1","branch":"rostra/worker-1","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MBAVARBDXYC16T8PQE9HJ7SX","assignment_id":"as-01MBAVARCQRT9MMP2GTSPY38HC","member_id":"mb-01MBAVARCQRT9MMP2GTSPY38HB","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MBAVARCBKRKCBVV62J6YQQM0"}');
INSERT INTO "receipts" VALUES(13,'op-01MBAVARYVW0QJCWT5VE05QCMV',1.79888176431536102295e+09,'workspace commit','mb-01MBAVARCQRT9MMP2GTSPY38HB','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as 711ed0b57870.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-1","files":["cart.py"],"commit":"711ed0b5787062c733b3e106ab687431069ebc04","committed":true,"change_id":null,"operation_id":"op-01MBAVARYVW0QJCWT5VE05QCMV"}');
INSERT INTO "receipts" VALUES(14,'op-01MBAVAS11YXZYR3MRZSFGVJQ7',1.79888176438598775862e+09,'finish','mb-01MBAVARCQRT9MMP2GTSPY38HB','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 1 is submitted. There is nothing more to do.","task_id":"tk-01MBAVARBE1DA5EBZAGCYN6GMJ","number":1,"state":"submitted","run_id":"rn-01MBAVARBDXYC16T8PQE9HJ7SX","assignment_id":"as-01MBAVARCQRT9MMP2GTSPY38HC","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-1","result":"711ed0b5787062c733b3e106ab687431069ebc04","operation_id":"op-01MBAVAS11YXZYR3MRZSFGVJQ7"}');
INSERT INTO "receipts" VALUES(15,'op-01MBAVAS1FX436J911T7X7BC8F',1.79888176439981317513e+09,'workspace integrate','operator','rostra workspace integrate --assignment as-01MBAVARCQRT9MMP2GTSPY38HC --execute','bedf9257d9790e4606800e8c60c1aa44a617b3d63517e77bcdf9fe6acd5babbd','done',0,'{"schema":"rostra.workspace-integrate.v1","status":"ok","reason_code":"integrated","next_action":"close_task","message":"Landed 1 file on main, now at 711ed0b57870. `validate` passed.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-1","assignment_id":"as-01MBAVARCQRT9MMP2GTSPY38HC","task_id":"tk-01MBAVARBE1DA5EBZAGCYN6GMJ","target_branch":"main","result":"711ed0b5787062c733b3e106ab687431069ebc04","strategy":"rebase","change_id":"ch-67bbb089afd32e3c","integration_id":"ig-01MBAVAS1NMTZ623VTABJDWA7W","before":"011599c762331bfcda978637deb267f9eee7afe4","commit":"711ed0b5787062c733b3e106ab687431069ebc04","files":["cart.py"],"withheld":[],"validated":true,"target_mutated":true,"committed":[],"commit_message":null,"stopped":[],"removed":false,"ignored":[],"operation_id":"op-01MBAVAS1FX436J911T7X7BC8F"}');
INSERT INTO "receipts" VALUES(16,'op-01MBAVAS4X1F0E0QGV3M4YNEHC',1.79888176450910878181e+09,'task close','operator','rostra task close 1 --summary ''The cart is in.'' --execute','f78acd9ebe22565dd704e80a70d54496568eff19ca9f70f0494ef6bbc6490582','done',0,'{"schema":"rostra.task-close.v1","status":"ok","reason_code":"task_closed","next_action":"none","message":"Closed task 1.","task_id":"tk-01MBAVARBE1DA5EBZAGCYN6GMJ","number":1,"state":"closed","run_id":"rn-01MBAVARBDXYC16T8PQE9HJ7SX","assignment_id":"as-01MBAVARCQRT9MMP2GTSPY38HC","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-1","result":"711ed0b5787062c733b3e106ab687431069ebc04","operation_id":"op-01MBAVAS4X1F0E0QGV3M4YNEHC"}');
INSERT INTO "receipts" VALUES(17,'op-01MBAVAS93PBQARHD7YCJD9DGY',1798881764.64359,'spawn','operator','rostra spawn worker --task 2 --coding-agent standin --execute','47da87f405abeeff4969e361996ddfd1b9280260f414bda7f064ed25cebd3163','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-2 on task 2 in pane %0. It is idle.","member":"worker-2","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MBAVARBJ9CNTDX4FGV568SX8","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-2","branch":"rostra/worker-2","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MBAVARBDXYC16T8PQE9HJ7SX","assignment_id":"as-01MBAVAS9DBPMVKA2K763KFM2X","member_id":"mb-01MBAVAS9DBPMVKA2K763KFM2W","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MBAVAS93PBQARHD7YCJD9DGY"}');
INSERT INTO "receipts" VALUES(18,'op-01MBAVASV9G354RFS4SKT502H1',1.79888176522526454931e+09,'spawn','operator','rostra spawn worker --task 3 --coding-agent standin --execute','1248826760d5339e9689b86ec7e68ae220fe608412df40b2528d8db8a1c00c16','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-3 on task 3 in pane %1. It is idle.","member":"worker-3","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MBAVARBNW8E5A0H5AJT71H7A","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-3","branch":"rostra/worker-3","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MBAVARBDXYC16T8PQE9HJ7SX","assignment_id":"as-01MBAVASVPCVP2M4FYMWDZD0MM","member_id":"mb-01MBAVASVPCVP2M4FYMWDZD0MK","state":"idle","pane_id":"%1","session_mutated":true,"operation_id":"op-01MBAVASV9G354RFS4SKT502H1"}');
INSERT INTO "receipts" VALUES(19,'op-01MBAVATDFKA8TWM0GCRP2FYG0',1.79888176580751419069e+09,'workspace commit','mb-01MBAVAS9DBPMVKA2K763KFM2W','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as ffac86fafeff.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-2","files":["price.py"],"commit":"ffac86fafeffa68d0bc0e6bdd50edb6610e0bcab","committed":true,"change_id":null,"operation_id":"op-01MBAVATDFKA8TWM0GCRP2FYG0"}');
INSERT INTO "receipts" VALUES(20,'op-01MBAVATFMR3JJY9207F4XN683',1.79888176587619733805e+09,'finish','mb-01MBAVAS9DBPMVKA2K763KFM2W','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 2 is submitted. There is nothing more to do.","task_id":"tk-01MBAVARBJ9CNTDX4FGV568SX8","number":2,"state":"submitted","run_id":"rn-01MBAVARBDXYC16T8PQE9HJ7SX","assignment_id":"as-01MBAVAS9DBPMVKA2K763KFM2X","member":"worker-2","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-2","result":"ffac86fafeffa68d0bc0e6bdd50edb6610e0bcab","operation_id":"op-01MBAVATFMR3JJY9207F4XN683"}');
INSERT INTO "receipts" VALUES(21,'op-01MBAVATJH9NDBK0NMYWTABGWH',1.7988817659694015979e+09,'member create','operator','rostra member create ada --coding-agent standin --execute','9199513aa997b7b98af12fabd5f080ddf116cdb683b09a33780f69a2f8f739f6','done',0,'{"schema":"rostra.member-create.v1","status":"ok","reason_code":"member_created","next_action":"observe_target","message":"Started ada in pane %2. It is idle.","name":"ada","backend":"standin","cwd":"/srv/shop","argv":["python3","-IS","/srv/agent.py"],"permissions":"workspace-write","enforced_by":"nothing: Rostra cannot limit this agent","account":null,"worktree":null,"branch":null,"base":null,"member_id":"mb-01MBAVATJJPFBXCTSSMW1FMHYQ","state":"idle","pane_id":"%2","session_id":null,"item_id":null,"session_mutated":true,"operation_id":"op-01MBAVATJH9NDBK0NMYWTABGWH"}');
INSERT INTO "receipts" VALUES(22,'op-01MBAVAV2HVXH6Q69CD5FXCANK',1.79888176648133969303e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','16d021a6ddadddb1da6e14c2c93f0d7d7781af85f49fbfa6e1be4dcc8103299e','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"handoff_delivered_to_idle_tab","next_action":"observe_target","message":"The prompt was submitted to ada.","target":"ada","member_id":"mb-01MBAVATJJPFBXCTSSMW1FMHYQ","session_id":null,"item_id":"in-01MBAVAV2JH5EM800AX7NX4WPJ","route":"tmux_idle","delivery_state":"submitted_exact_tab","held_because":null,"session_mutated":true,"prompt_delivered":false,"operation_id":"op-01MBAVAV2HVXH6Q69CD5FXCANK"}');
INSERT INTO "receipts" VALUES(23,'op-01MBAVAV8WEZEKRYMGP0N45WJV',1.79888176668444061279e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','3f092c29330f083a7b10b9e330edf58f9afdff1ae6be76573866adf2374a6bea','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"busy_target_queued","next_action":"none","message":"Queued for ada, because a dialog waits for a person. It goes out by itself when the way is clear.","target":"ada","member_id":"mb-01MBAVATJJPFBXCTSSMW1FMHYQ","session_id":null,"item_id":"in-01MBAVAV931MTAT1PZ152WMG29","route":"inbox_queue","delivery_state":"queued_not_sent","held_because":"dialog_open","session_mutated":false,"prompt_delivered":false,"operation_id":"op-01MBAVAV8WEZEKRYMGP0N45WJV"}');
INSERT INTO "receipts" VALUES(24,'op-01MBAVAV973Z8SVBH2M9QBV49P',1.79888176669561886782e+09,'send','operator','rostra send ada ''<message>'' --execute','be856fdb454d044e8aef60f50f2d0bf670a942c8e98252b75f0a3738f37aeb6e','done',0,'{"schema":"rostra.send.v1","status":"ok","reason_code":"message_stored","next_action":"none","message":"Stored for ada.","target":"ada","member_id":"mb-01MBAVATJJPFBXCTSSMW1FMHYQ","cursor":3,"operation_id":"op-01MBAVAV973Z8SVBH2M9QBV49P"}');
INSERT INTO "receipts" VALUES(25,'op-01MBAVAV9NRVAQ0QF04CRX9AEP',1.79888176670945811267e+09,'inbox ack','operator','rostra inbox ack 1 --execute','e9abf7cb8abf0c77e1e24df54d4170dd2034aa709240e45e9fef6760e014e0b0','done',0,'{"schema":"rostra.inbox-ack.v1","status":"ok","reason_code":"mail_acknowledged","next_action":"none","message":"Acknowledged 1 message.","cursor":1,"acknowledged":1,"unread":0,"operation_id":"op-01MBAVAV9NRVAQ0QF04CRX9AEP"}');
INSERT INTO "receipts" VALUES(26,'op-01MBAVAV9R1KF7269PC5GESR09',1.79888176671218252182e+09,'task close','operator','rostra task close 5 --summary ''Too early.'' --execute','d3b466eb485bec425d7aa25252c0f73425aff199084d005b03f2e6fabf88b4dd','refused',5,'{"schema":"rostra.task-close.v1","status":"blocked","reason_code":"wrong_task_state","next_action":"inspect_task","message":"Task 5 is open, not submitted. Only a submitted task can be closed; see also `rostra task cancel`.","task_id":"tk-01MBAVARBW2NTTSDPMX85ARX7Z","state":"open","operation_id":"op-01MBAVAV9R1KF7269PC5GESR09"}');
INSERT INTO "receipts" VALUES(27,'op-01MBAVAVA7HX39RF2QEA02X6MX',1.79888176672778987881e+09,'run drive','operator','rostra run drive --coding-agent standin --execute','a138c1bf81392ae574b80504a3dd62d02472aa19d8af1407f5d86577b8833858','done',0,'{"schema":"rostra.run-drive.v1","status":"ok","reason_code":"drive_started","next_action":"observe_run","message":"The autopilot is on, with 3 unfinished tasks. Watch it in `rostra map`.","run_id":"rn-01MBAVARBDXYC16T8PQE9HJ7SX","state":"driving","since":1798881766.7299602,"summary":"1 of 4 tasks closed","coding_agent":"standin","counts":{"open":1,"in_progress":1,"submitted":1,"closed":1,"canceled":1},"parked":[],"obstacles":[],"starts_at":null,"preflight":[{"check":"agent","status":"ok","message":"standin will work on tasks."},{"check":"sandbox","status":"ok","message":"standin runs as you have set it up, unconfined."},{"check":"budget","status":"ok","message":"No budget is set in [drive]."},{"check":"limit","status":"ok","message":"At most 8 members will work at once."},{"check":"review","status":"ok","message":"Results land with no review."},{"check":"service","status":"warning","message":"After a crash or a reboot nothing goes on. See `rostra service install`."}],"operation_id":"op-01MBAVAVA7HX39RF2QEA02X6MX"}');
INSERT INTO "receipts" VALUES(28,'op-01MBAVAVB4KR9FCKHBKEHXG10Z',1.79888176675700473786e+09,'workspace discard','operator','rostra workspace discard worker-1 --execute','776efa695672ebee5113a7e0e081c457e3c6234a0af442ede32b8113272b8373','done',0,'{"schema":"rostra.workspace-discard.v1","status":"ok","reason_code":"worktree_discarded","next_action":"none","message":"Removed the worktree worker-1. `rostra workspace restore worker-1 -x` brings it back, for up to 14 days.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-1","branch":"rostra/worker-1","stopped":[],"files":[],"session_mutated":false,"operation_id":"op-01MBAVAVB4KR9FCKHBKEHXG10Z"}');
INSERT INTO "receipts" VALUES(29,'op-01MBAVAVCGXTJMYS8ND6JJEYSY',1.79888176680106520654e+09,'stop','operator','rostra stop --execute','ced5936fd217c0d10b4452ae8f62f6498d937f6ae5f4cd11625f5429626e9e3c','done',0,'{"schema":"rostra.stop.v1","status":"ok","reason_code":"run_stopped","next_action":"none","message":"Stopped 3 members. Go on later with `rostra run recover rn-01MBAVARBDXYC16T8PQE9HJ7SX --reason TEXT -x`.","run_id":"rn-01MBAVARBDXYC16T8PQE9HJ7SX","state":"stopped","stopped":["worker-2","worker-3","ada"],"session_mutated":true,"operation_id":"op-01MBAVAVCGXTJMYS8ND6JJEYSY"}');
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
INSERT INTO "removed_worktrees" VALUES('wt-01MBAVARCPTC8YW8G3TY5Z6B4E','kept',1.79888176677366685863e+09,'op-01MBAVAVB4KR9FCKHBKEHXG10Z','ready','worker-1','711ed0b5787062c733b3e106ab687431069ebc04','711ed0b5787062c733b3e106ab687431069ebc04','[]',NULL,NULL);
CREATE TABLE run_projects (
    run_id TEXT NOT NULL,
    alias TEXT NOT NULL,
    root TEXT NOT NULL,
    target TEXT,
    leased INTEGER NOT NULL, based_on TEXT,
    PRIMARY KEY (run_id, root),
    UNIQUE (run_id, alias)
);
INSERT INTO "run_projects" VALUES('rn-01MBAVARBDXYC16T8PQE9HJ7SX','repo','/srv/shop','main',0,NULL);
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
INSERT INTO "runs" VALUES('rn-01MBAVARBDXYC16T8PQE9HJ7SX','/srv/shop','stopped',1.79888176369358229636e+09,1.79888176693225264549e+09,NULL,'{"archetype":null,"limits":{},"without_roles":[]}','58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28','0.3.0 c66dfd07 c51ba48a','{"archetype":null,"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}},"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3,"land":"local","merge":false,"review":false,"hold":[],"hold_checks":true,"switch_backend":false,"failures_in_a_row":5,"task_usd":null,"task_tokens":null,"task_minutes":null,"run_usd":null,"run_tokens":null,"run_minutes":null},"fingerprint":"58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28","covered":{"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3},"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}}}}',NULL,0);
CREATE TABLE setbacks (
    cause TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    evidence TEXT NOT NULL,
    operation_id TEXT NOT NULL,
    counted INTEGER NOT NULL
, target_commit TEXT);
INSERT INTO "setbacks" VALUES('idle:mb-01MBAVASVPCVP2M4FYMWDZD0MK','tk-01MBAVARBNW8E5A0H5AJT71H7A','idle',1.79888176693653392785e+09,'It was idle.','op-01MBAVAVGR4HYNCWC5S6PBJEMS',1,NULL);
CREATE TABLE snoozes (
    id TEXT PRIMARY KEY,
    until REAL NOT NULL
);
INSERT INTO "snoozes" VALUES('cleanable',1.79888536693372273443e+09);
CREATE TABLE spawns (
    run_id TEXT NOT NULL,
    member_id TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "spawns" VALUES('rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVARCQRT9MMP2GTSPY38HB',1.79888176374030613904e+09);
INSERT INTO "spawns" VALUES('rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVAS9DBPMVKA2K763KFM2W',1.79888176465798234936e+09);
INSERT INTO "spawns" VALUES('rn-01MBAVARBDXYC16T8PQE9HJ7SX','mb-01MBAVASVPCVP2M4FYMWDZD0MK',1.79888176524352574351e+09);
CREATE TABLE task_edges (
    task_id TEXT NOT NULL,
    after_id TEXT NOT NULL,
    PRIMARY KEY (task_id, after_id)
) WITHOUT ROWID;
INSERT INTO "task_edges" VALUES('tk-01MBAVARBW2NTTSDPMX85ARX7Z','tk-01MBAVARBJ9CNTDX4FGV568SX8');
INSERT INTO "task_edges" VALUES('tk-01MBAVARBW2NTTSDPMX85ARX7Z','tk-01MBAVARBNW8E5A0H5AJT71H7A');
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
INSERT INTO "tasks" VALUES('tk-01MBAVARBE1DA5EBZAGCYN6GMJ','rn-01MBAVARBDXYC16T8PQE9HJ7SX',1,NULL,'Add the cart','Shop','/srv/shop','closed',0,0,'as-01MBAVARCQRT9MMP2GTSPY38HC','operator','op-01MBAVARBCQR90BVMXJ5WDG658',1.79888176369447755809e+09,1.79888176452697157864e+09,1.79888176452690815923e+09,'The cart is in.',NULL,'Add the cart.
It''s ''quoted'', and has tests.',NULL,NULL,0,NULL);
INSERT INTO "tasks" VALUES('tk-01MBAVARBJ9CNTDX4FGV568SX8','rn-01MBAVARBDXYC16T8PQE9HJ7SX',2,NULL,'Price in €','Shop','/srv/shop','submitted',0,0,'as-01MBAVAS9DBPMVKA2K763KFM2X','operator','op-01MBAVARBHP127Y8M03611QQHS',1.79888176369841670991e+09,1.79888176588286161422e+09,NULL,NULL,NULL,'Price in €.
It''s ''quoted'', and has tests.',NULL,NULL,0,NULL);
INSERT INTO "tasks" VALUES('tk-01MBAVARBNW8E5A0H5AJT71H7A','rn-01MBAVARBDXYC16T8PQE9HJ7SX',3,NULL,'Round the total','Shop','/srv/shop','in_progress',0,0,'as-01MBAVASVPCVP2M4FYMWDZD0MM','operator','op-01MBAVARBNW8E5A0H5AJT71H79',1.79888176370198583607e+09,1.79888176524289631836e+09,NULL,NULL,NULL,'Round the total.
It''s ''quoted'', and has tests.',NULL,NULL,0,NULL);
INSERT INTO "tasks" VALUES('tk-01MBAVARBS1AW8P5KYQZGZSVVX','rn-01MBAVARBDXYC16T8PQE9HJ7SX',4,NULL,'Drop the fax','Shop','/srv/shop','canceled',0,0,NULL,'operator','op-01MBAVARBRM8WKRDTBX31KHXS0',1.79888176370540046693e+09,1.79888176371376109119e+09,1.79888176371369528771e+09,'No one has one.',NULL,'Drop the fax.
It''s ''quoted'', and has tests.',NULL,NULL,0,NULL);
INSERT INTO "tasks" VALUES('tk-01MBAVARBW2NTTSDPMX85ARX7Z','rn-01MBAVARBDXYC16T8PQE9HJ7SX',5,NULL,'Ship it',NULL,'/srv/shop','open',2,0,NULL,'operator','op-01MBAVARBVWC0QSA2SRSGPTW44',1.79888176370873260501e+09,1.79888176370873260501e+09,NULL,NULL,NULL,'',NULL,NULL,0,NULL);
CREATE TABLE trusted_workspaces (
    project TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    at REAL NOT NULL
, settings TEXT);
INSERT INTO "trusted_workspaces" VALUES('/srv/shop','2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117',1.79888176364329314231e+09,'{"validate":"echo checked"}');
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
INSERT INTO "verdicts" VALUES('vd-01MBAVAS4344173YCFKAFX8XWE','/srv/shop','6b1739d9b4476721fc0baaf087f8603f050e9f5bb0810c4a8ed25f892b2307b9','validate','echo checked',1,NULL,0,'checked
',1.7988817644450304508e+09,3.80613803863525390625e-02,'wt-01MBAVARCPTC8YW8G3TY5Z6B4E','3387dcd87dcf612df74e4c88c201c7f205a176e2','011599c762331bfcda978637deb267f9eee7afe4',NULL);
INSERT INTO "verdicts" VALUES('vd-1','/srv/shop',NULL,'validate','true',1,NULL,0,'',1798881766.94795,1.0,NULL,NULL,'0000000000000000000000000000000000000000','rn-01MBAVARBDXYC16T8PQE9HJ7SX');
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
INSERT INTO "worktree_summaries" VALUES('wt-01MBAVAS9BNYEMAS90WRJV513K',1,0,0,'03db528f2a033d379d9b01a846cf43f27693ce24','711ed0b5787062c733b3e106ab687431069ebc04','["price.py"]','["worker-3"]',NULL,1,NULL);
INSERT INTO "worktree_summaries" VALUES('wt-01MBAVASVNTH7VPAM28JRQ388Q',1,0,1,'0082b510d2083f656d97bb434af8129e028c45e0',NULL,'["price.py"]','["main"]',NULL,1,NULL);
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
    base_on_target INTEGER NOT NULL DEFAULT 1, landings TEXT NOT NULL DEFAULT '[]', made_branch INTEGER NOT NULL DEFAULT 1, landed_elsewhere TEXT, parent_commits TEXT NOT NULL DEFAULT '[]', parent_landed TEXT, place TEXT, checkpoint_trouble TEXT, setup_key TEXT, packed_copies BLOB NOT NULL DEFAULT x'');
INSERT INTO "worktrees" VALUES('wt-01MBAVARCPTC8YW8G3TY5Z6B4E','/srv/shop','worker-1','/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-1','work','rostra/worker-1','011599c762331bfcda978637deb267f9eee7afe4','main',20000,1.79888176373453879354e+09,'mb-01MBAVARCQRT9MMP2GTSPY38HB','removed',1.7988817637629263401e+09,NULL,'[]',NULL,0.0,0.0,0,'rn-01MBAVARBDXYC16T8PQE9HJ7SX','tk-01MBAVARBE1DA5EBZAGCYN6GMJ',0,'711ed0b5787062c733b3e106ab687431069ebc04','711ed0b5787062c733b3e106ab687431069ebc04','711ed0b5787062c733b3e106ab687431069ebc04',1,'["711ed0b5787062c733b3e106ab687431069ebc04"]',1,NULL,'[]',NULL,NULL,NULL,NULL,X'');
INSERT INTO "worktrees" VALUES('wt-01MBAVAS9BNYEMAS90WRJV513K','/srv/shop','worker-2','/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-2','work','rostra/worker-2','711ed0b5787062c733b3e106ab687431069ebc04','main',20010,1.79888176465212678905e+09,'mb-01MBAVAS9DBPMVKA2K763KFM2W','ready',1.7988817646795165539e+09,NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MBAVARBDXYC16T8PQE9HJ7SX','tk-01MBAVARBJ9CNTDX4FGV568SX8',1,'ffac86fafeffa68d0bc0e6bdd50edb6610e0bcab',NULL,NULL,1,'[]',1,NULL,'[]',NULL,NULL,NULL,NULL,X'');
INSERT INTO "worktrees" VALUES('wt-01MBAVASVNTH7VPAM28JRQ388Q','/srv/shop','worker-3','/srv/home/.local/state/rostra/store-files/worktrees/repo-ea4a/worker-3','work','rostra/worker-3','711ed0b5787062c733b3e106ab687431069ebc04','main',20020,1.79888176523757600789e+09,'mb-01MBAVASVPCVP2M4FYMWDZD0MK','ready',1.7988817652656624317e+09,NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MBAVARBDXYC16T8PQE9HJ7SX','tk-01MBAVARBNW8E5A0H5AJT71H7A',1,NULL,NULL,NULL,1,'[]',1,NULL,'[]',NULL,NULL,NULL,NULL,X'');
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
