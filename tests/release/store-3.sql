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
INSERT INTO "account_moves" VALUES('mb-01MBBYSK0QCGTF0SJX2DV5XE4W','personal',1);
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
INSERT INTO "activities" VALUES('mb-01MBBYSK0QCGTF0SJX2DV5XE4W','tool_call','Bash: pytest -q');
CREATE TABLE allowances (
    project TEXT NOT NULL,
    path TEXT NOT NULL,
    kind TEXT NOT NULL,
    digest TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (project, path, kind, digest)
);
INSERT INTO "allowances" VALUES('/srv/shop','.env.test','env_file','',1.79891895172403764721e+09);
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
    reported_launch INTEGER NOT NULL,
    released INTEGER NOT NULL,
    created_at REAL NOT NULL,
    updated_at REAL NOT NULL
, worktree_id TEXT, idle_told_at REAL NOT NULL DEFAULT 0);
INSERT INTO "assignments" VALUES('as-01MBBYSHEWR2M67DSJFNZ7WJX5','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','tk-01MBBYSHDP5PCREX76HCH04FPD','mb-01MBBYSHEWR2M67DSJFNZ7WJX4','worker-1','worker','work',NULL,NULL,'op-01MBBYSHEGZRGNF06CY30MAW66','/srv/shop','closed','All done.',NULL,0,0,1,1.79891894831682014463e+09,1.79891894921945643421e+09,'wt-01MBBYSHETAF3X0F29XP7WN0VT',0.0);
INSERT INTO "assignments" VALUES('as-01MBBYSJF8QHMR7GXXT9JS8GHN','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G','mb-01MBBYSJF8QHMR7GXXT9JS8GHM','worker-2','worker','work',NULL,NULL,'op-01MBBYSJEX8FSC199M852TA443','/srv/shop','submitted','All done.',NULL,0,0,0,1.79891894935277986532e+09,1.79891895058395934105e+09,'wt-01MBBYSJF6GXH42YAJXC4GJ819',0.0);
INSERT INTO "assignments" VALUES('as-01MBBYSK0QCGTF0SJX2DV5XE4X','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','tk-01MBBYSHDZJWK8VVT2Q0BCHYBG','mb-01MBBYSK0QCGTF0SJX2DV5XE4W','worker-3','worker','work',NULL,NULL,'op-01MBBYSK09SHNXBZZHNMVH39CS','/srv/shop','working',NULL,NULL,0,0,0,1.79891894991136240956e+09,1.79891895048272800446e+09,'wt-01MBBYSK0NA1CM8J4M2124YFKW',0.0);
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
INSERT INTO "checkpoints" VALUES('wt-01MBBYSHETAF3X0F29XP7WN0VT',0,'start',1798918948.36255,'256996462d9419953a63adacc8804f6910c265a6','95a2dd88c2cf88d02892bc474240fda5f71a16e9',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBBYSJF6GXH42YAJXC4GJ819',0,'start',1.79891894940048122399e+09,'21165dcfbae2ad14ebb1bc5363c8ad207046a5ce','3387dcd87dcf612df74e4c88c201c7f205a176e2',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBBYSK0NA1CM8J4M2124YFKW',0,'start',1.79891894995493173596e+09,'21165dcfbae2ad14ebb1bc5363c8ad207046a5ce','3387dcd87dcf612df74e4c88c201c7f205a176e2',NULL,NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBBYSJF6GXH42YAJXC4GJ819',1,'edits',1.79891895131101655965e+09,'f6f717f5de2601b74ef6037e860d9c584da6f449','03db528f2a033d379d9b01a846cf43f27693ce24','21165dcfbae2ad14ebb1bc5363c8ad207046a5ce',NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBBYSK0NA1CM8J4M2124YFKW',1,'edits',1.79891895138025045396e+09,'6605b35c575fe8f2c0e27675f40b5c2553060382','0082b510d2083f656d97bb434af8129e028c45e0','21165dcfbae2ad14ebb1bc5363c8ad207046a5ce',NULL,NULL,NULL,1,'[]');
INSERT INTO "checkpoints" VALUES('wt-01MBBYSK0NA1CM8J4M2124YFKW',2,'turn',1.79891895172827696804e+09,'104c8f7261e1cdc7ea5f711bce4be0a881019906','0082b510d2083f656d97bb434af8129e028c45e0','6605b35c575fe8f2c0e27675f40b5c2553060382','Round the total.',NULL,NULL,1,'[]');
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
INSERT INTO "conflicts" VALUES('wt-01MBBYSJF6GXH42YAJXC4GJ819+wt-01MBBYSK0NA1CM8J4M2124YFKW','/srv/shop','worker-2','worker-3','["wt-01MBBYSJF6GXH42YAJXC4GJ819","wt-01MBBYSK0NA1CM8J4M2124YFKW"]','["mb-01MBBYSJF8QHMR7GXXT9JS8GHM","mb-01MBBYSK0QCGTF0SJX2DV5XE4W"]','["tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G","tk-01MBBYSHDZJWK8VVT2Q0BCHYBG"]',0,'["price.py"]',1.79891895067065930371e+09);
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
INSERT INTO "drives" VALUES('rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','/srv/shop','/srv/tmp/tmux-0/default','off',1.7989189515015685558e+09,1.7989189515015685558e+09,'standin','worker',1,'[{"reason_code":"run_stopped","message":"The run has stopped.","cause":"","task_id":null,"member_id":null,"verb":"run recover","arguments":{},"since":1798918951.7088645,"clears_at":null,"key":""}]','[]');
CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    run_id TEXT,
    member_id TEXT,
    task_id TEXT,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1.79891894822924041752e+09,'config.trusted',NULL,NULL,NULL,'{"digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117"}');
INSERT INTO "events" VALUES(2,1.79891894823919057844e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"personal"}');
INSERT INTO "events" VALUES(3,1.79891894826147937772e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"personal","was":"default"}');
INSERT INTO "events" VALUES(4,1.79891894826627182961e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"work"}');
INSERT INTO "events" VALUES(5,1.79891894827334141728e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"work","was":"personal"}');
INSERT INTO "events" VALUES(6,1.79891894827915620799e+09,'run.started','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',NULL,NULL,'{"project":"/srv/shop","target":"main"}');
INSERT INTO "events" VALUES(7,1.79891894827939891813e+09,'task.created','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',NULL,'tk-01MBBYSHDP5PCREX76HCH04FPD','{"number":1,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(8,1.79891894828349661831e+09,'task.created','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',NULL,'tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G','{"number":2,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(9,1.79891894828733372689e+09,'task.created','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',NULL,'tk-01MBBYSHDZJWK8VVT2Q0BCHYBG','{"number":3,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(10,1.79891894829101800911e+09,'task.created','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',NULL,'tk-01MBBYSHE23VB2AT046AEW8DYX','{"number":4,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(11,1.79891894829502797131e+09,'task.created','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',NULL,'tk-01MBBYSHE6PMAXEHBHJM52WZD1','{"number":5,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(12,1.79891894830018329613e+09,'task.canceled','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',NULL,'tk-01MBBYSHE23VB2AT046AEW8DYX','{"number":4,"state":"canceled","caller":"operator","assignment_id":null}');
INSERT INTO "events" VALUES(13,1.79891894832111239434e+09,'assignment.created','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSHEWR2M67DSJFNZ7WJX4','tk-01MBBYSHDP5PCREX76HCH04FPD','{"assignment_id":"as-01MBBYSHEWR2M67DSJFNZ7WJX5","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(14,1.79891894832136750225e+09,'task.claimed','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSHEWR2M67DSJFNZ7WJX4','tk-01MBBYSHDP5PCREX76HCH04FPD','{"number":1,"state":"in_progress","caller":"operator","assignment_id":"as-01MBBYSHEWR2M67DSJFNZ7WJX5"}');
INSERT INTO "events" VALUES(15,1.79891894832210564618e+09,'member.created','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSHEWR2M67DSJFNZ7WJX4','tk-01MBBYSHDP5PCREX76HCH04FPD','{"name":"worker-1","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(16,1.7989189483551783562e+09,'worktree.created',NULL,'mb-01MBBYSHEWR2M67DSJFNZ7WJX4',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-1","branch":"rostra/worker-1"}');
INSERT INTO "events" VALUES(17,1.79891894838063573841e+09,'prompt.waiting','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSHEWR2M67DSJFNZ7WJX4',NULL,'{"item_id":"in-01MBBYSHGWPXZ4QYM6SED8XSRV","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(18,1.79891894889842200279e+09,'member.state','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSHEWR2M67DSJFNZ7WJX4','tk-01MBBYSHDP5PCREX76HCH04FPD','{"name":"worker-1","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(19,1.79891894889942502975e+09,'assignment.started','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSHEWR2M67DSJFNZ7WJX4','tk-01MBBYSHDP5PCREX76HCH04FPD','{"assignment_id":"as-01MBBYSHEWR2M67DSJFNZ7WJX5","state":"working"}');
INSERT INTO "events" VALUES(20,1.79891894899886178966e+09,'assignment.submitted','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSHEWR2M67DSJFNZ7WJX4','tk-01MBBYSHDP5PCREX76HCH04FPD','{"assignment_id":"as-01MBBYSHEWR2M67DSJFNZ7WJX5","state":"submitted","result":"bccdb9b8a668e414162ddd473e155284bc1dc81d"}');
INSERT INTO "events" VALUES(21,1.79891894899918389325e+09,'task.submitted','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSHEWR2M67DSJFNZ7WJX4','tk-01MBBYSHDP5PCREX76HCH04FPD','{"number":1,"state":"submitted","caller":"mb-01MBBYSHEWR2M67DSJFNZ7WJX4","assignment_id":"as-01MBBYSHEWR2M67DSJFNZ7WJX5"}');
INSERT INTO "events" VALUES(22,1798918948.99957,'mail.sent','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',NULL,NULL,'{"sender":"worker-1","recipient":"operator"}');
INSERT INTO "events" VALUES(23,1.79891894918912267683e+09,'assignment.integrated','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSHEWR2M67DSJFNZ7WJX4','tk-01MBBYSHDP5PCREX76HCH04FPD','{"integrated_commit":"bccdb9b8a668e414162ddd473e155284bc1dc81d","assignment_id":"as-01MBBYSHEWR2M67DSJFNZ7WJX5","state":"submitted"}');
INSERT INTO "events" VALUES(24,1.7989189492196671963e+09,'assignment.closed','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSHEWR2M67DSJFNZ7WJX4','tk-01MBBYSHDP5PCREX76HCH04FPD','{"assignment_id":"as-01MBBYSHEWR2M67DSJFNZ7WJX5","state":"closed"}');
INSERT INTO "events" VALUES(25,1.79891894922051525113e+09,'task.closed','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',NULL,'tk-01MBBYSHDP5PCREX76HCH04FPD','{"number":1,"state":"closed","caller":"operator","assignment_id":"as-01MBBYSHEWR2M67DSJFNZ7WJX5"}');
INSERT INTO "events" VALUES(26,1.79891894933191728595e+09,'member.state','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSHEWR2M67DSJFNZ7WJX4','tk-01MBBYSHDP5PCREX76HCH04FPD','{"name":"worker-1","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(27,1.79891894935684919362e+09,'assignment.created','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSJF8QHMR7GXXT9JS8GHM','tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G','{"assignment_id":"as-01MBBYSJF8QHMR7GXXT9JS8GHN","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(28,1.79891894935745310776e+09,'task.claimed','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSJF8QHMR7GXXT9JS8GHM','tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G','{"number":2,"state":"in_progress","caller":"operator","assignment_id":"as-01MBBYSJF8QHMR7GXXT9JS8GHN"}');
INSERT INTO "events" VALUES(29,1.79891894935824942589e+09,'member.created','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSJF8QHMR7GXXT9JS8GHM','tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G','{"name":"worker-2","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(30,1.79891894939364957806e+09,'worktree.created',NULL,'mb-01MBBYSJF8QHMR7GXXT9JS8GHM',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-2","branch":"rostra/worker-2"}');
INSERT INTO "events" VALUES(31,1.79891894941899442668e+09,'prompt.waiting','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSJF8QHMR7GXXT9JS8GHM',NULL,'{"item_id":"in-01MBBYSJHA79M8FGPWC1CG2J7Y","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(32,1.79891894989196205138e+09,'member.state','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSJF8QHMR7GXXT9JS8GHM','tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G','{"name":"worker-2","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(33,1.79891894989276337622e+09,'assignment.started','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSJF8QHMR7GXXT9JS8GHM','tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G','{"assignment_id":"as-01MBBYSJF8QHMR7GXXT9JS8GHN","state":"working"}');
INSERT INTO "events" VALUES(34,1.79891894991538691525e+09,'assignment.created','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSK0QCGTF0SJX2DV5XE4W','tk-01MBBYSHDZJWK8VVT2Q0BCHYBG','{"assignment_id":"as-01MBBYSK0QCGTF0SJX2DV5XE4X","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(35,1.79891894991564846037e+09,'task.claimed','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSK0QCGTF0SJX2DV5XE4W','tk-01MBBYSHDZJWK8VVT2Q0BCHYBG','{"number":3,"state":"in_progress","caller":"operator","assignment_id":"as-01MBBYSK0QCGTF0SJX2DV5XE4X"}');
INSERT INTO "events" VALUES(36,1.79891894991656970973e+09,'member.created','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSK0QCGTF0SJX2DV5XE4W','tk-01MBBYSHDZJWK8VVT2Q0BCHYBG','{"name":"worker-3","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(37,1.79891894994869518285e+09,'worktree.created',NULL,'mb-01MBBYSK0QCGTF0SJX2DV5XE4W',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-3","branch":"rostra/worker-3"}');
INSERT INTO "events" VALUES(38,1.79891894997741770738e+09,'prompt.waiting','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSK0QCGTF0SJX2DV5XE4W',NULL,'{"item_id":"in-01MBBYSK2S4FAC51BF286RJBHB","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(39,1.79891895048194241524e+09,'member.state','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSK0QCGTF0SJX2DV5XE4W','tk-01MBBYSHDZJWK8VVT2Q0BCHYBG','{"name":"worker-3","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(40,1.79891895048297190671e+09,'assignment.started','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSK0QCGTF0SJX2DV5XE4W','tk-01MBBYSHDZJWK8VVT2Q0BCHYBG','{"assignment_id":"as-01MBBYSK0QCGTF0SJX2DV5XE4X","state":"working"}');
INSERT INTO "events" VALUES(41,1.79891895058420395853e+09,'assignment.submitted','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSJF8QHMR7GXXT9JS8GHM','tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G','{"assignment_id":"as-01MBBYSJF8QHMR7GXXT9JS8GHN","state":"submitted","result":"445675ca2d76939e208e380964081d2d0c00bed4"}');
INSERT INTO "events" VALUES(42,1.7989189505845522881e+09,'task.submitted','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSJF8QHMR7GXXT9JS8GHM','tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G','{"number":2,"state":"submitted","caller":"mb-01MBBYSJF8QHMR7GXXT9JS8GHM","assignment_id":"as-01MBBYSJF8QHMR7GXXT9JS8GHN"}');
INSERT INTO "events" VALUES(43,1.79891895058491158489e+09,'mail.sent','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',NULL,NULL,'{"sender":"worker-2","recipient":"operator"}');
INSERT INTO "events" VALUES(44,1.79891895068652844435e+09,'workspace.conflict','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',NULL,'tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G','{"one":"worker-2","other":"worker-3","paths":["price.py"]}');
INSERT INTO "events" VALUES(45,1.79891895072632360457e+09,'member.created',NULL,'mb-01MBBYSKSWSJJSV3KDTE15DH06',NULL,'{"name":"ada","backend":"standin","role":null}');
INSERT INTO "events" VALUES(46,1.79891895123914670939e+09,'member.state',NULL,'mb-01MBBYSKSWSJJSV3KDTE15DH06',NULL,'{"name":"ada","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(47,1.79891895124613976483e+09,'prompt.waiting',NULL,'mb-01MBBYSKSWSJJSV3KDTE15DH06',NULL,'{"item_id":"in-01MBBYSMAD1CCD53X9EJZAJ2AJ","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(48,1.79891895125143599508e+09,'prompt.typing',NULL,'mb-01MBBYSKSWSJJSV3KDTE15DH06',NULL,'{"item_id":"in-01MBBYSMAD1CCD53X9EJZAJ2AJ","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(49,1.79891895129736089711e+09,'prompt.sent',NULL,'mb-01MBBYSKSWSJJSV3KDTE15DH06',NULL,'{"item_id":"in-01MBBYSMAD1CCD53X9EJZAJ2AJ","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(50,1.79891895130755043036e+09,'member.state',NULL,'mb-01MBBYSKSWSJJSV3KDTE15DH06',NULL,'{"name":"ada","state":"waiting","was":"idle"}');
INSERT INTO "events" VALUES(51,1.79891895133224606509e+09,'prompt.typing','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSJF8QHMR7GXXT9JS8GHM',NULL,'{"item_id":"in-01MBBYSJHA79M8FGPWC1CG2J7Y","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(52,1.79891895137806034086e+09,'prompt.sent','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSJF8QHMR7GXXT9JS8GHM',NULL,'{"item_id":"in-01MBBYSJHA79M8FGPWC1CG2J7Y","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(53,1.79891895140480256084e+09,'prompt.typing','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSK0QCGTF0SJX2DV5XE4W',NULL,'{"item_id":"in-01MBBYSK2S4FAC51BF286RJBHB","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(54,1.7989189514521672726e+09,'prompt.sent','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSK0QCGTF0SJX2DV5XE4W',NULL,'{"item_id":"in-01MBBYSK2S4FAC51BF286RJBHB","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(55,1.79891895146743178374e+09,'prompt.waiting',NULL,'mb-01MBBYSKSWSJJSV3KDTE15DH06',NULL,'{"item_id":"in-01MBBYSMHBVYVK3R85R2TMS2RS","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(56,1.79891895147890090939e+09,'mail.sent','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSKSWSJJSV3KDTE15DH06',NULL,'{"sender":"operator","recipient":"ada"}');
INSERT INTO "events" VALUES(57,1.79891895147946691505e+09,'prompt.waiting',NULL,'mb-01MBBYSKSWSJJSV3KDTE15DH06',NULL,'{"item_id":"in-01MBBYSMHQJVCVK74HKDVYCD4H","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(58,1.79891895151973080636e+09,'drive.driving','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',NULL,NULL,'{}');
INSERT INTO "events" VALUES(59,1.79891895156852269169e+09,'worktree.removed',NULL,'mb-01MBBYSHEWR2M67DSJFNZ7WJX4',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-1","branch":"rostra/worker-1","tip":"bccdb9b8a668e414162ddd473e155284bc1dc81d"}');
INSERT INTO "events" VALUES(60,1.79891895158246254921e+09,'run.stopping','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',NULL,NULL,'{}');
INSERT INTO "events" VALUES(61,1.7989189517008547783e+09,'member.state','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSJF8QHMR7GXXT9JS8GHM','tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G','{"name":"worker-2","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(62,1.79891895170362710949e+09,'member.state','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSK0QCGTF0SJX2DV5XE4W','tk-01MBBYSHDZJWK8VVT2Q0BCHYBG','{"name":"worker-3","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(63,1.79891895170620799062e+09,'member.state',NULL,'mb-01MBBYSKSWSJJSV3KDTE15DH06',NULL,'{"name":"ada","state":"exited","was":"waiting"}');
INSERT INTO "events" VALUES(64,1.79891895170711898803e+09,'run.stopped','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',NULL,NULL,'{}');
INSERT INTO "events" VALUES(65,1.79891895171275901796e+09,'drive.attempt','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',NULL,'tk-01MBBYSHDZJWK8VVT2Q0BCHYBG','{"cause":"idle","attempt":1}');
CREATE TABLE "failed_attempts" (
    cause TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    evidence TEXT NOT NULL,
    operation_id TEXT NOT NULL,
    counted INTEGER NOT NULL
, target_commit TEXT);
INSERT INTO "failed_attempts" VALUES('idle:mb-01MBBYSK0QCGTF0SJX2DV5XE4W','tk-01MBBYSHDZJWK8VVT2Q0BCHYBG','idle',1.79891895171252417561e+09,'It was idle.','op-01MBBYSMS0SQ748DS01ZW6S0KY',1,NULL);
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
INSERT INTO "forge_repositories" VALUES('/srv/shop','rp-01MBBYSMSDQ9PH73JTHQJKYMX7','{"kind":"gitea","host":"https://git.example.invalid","owner":"owner","name":"shop"}','me',3,1.79891895172547197339e+09,0.0,0,0.0,NULL,'R1','[]');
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
INSERT INTO "hosts" VALUES('box','me@box.invalid','rostra',NULL,NULL,1.79891895170886445044e+09,NULL,'[{"id":"mb-01MBBYSKSWSJJSV3KDTE15DH06","name":"ada","backend":"standin","origin":"spawned","state":"waiting","state_since":1798918951.3074543,"reason":"a dialog is open","freshness":"CACHED","pane_id":"%2","session_id":null,"project":"/srv/shop","cwd":"/srv/shop","branch":"main","account":null,"role":null,"task_id":null,"permissions":"workspace-write","host":null,"place":null,"cpu_pct":2.0,"memory_bytes":11677696,"tokens":null,"context_pct":null,"limited_until":null,"dialog_id":"dg-cfdddacd5a","exit_code":null,"unseen":false,"queued":2,"held_because":"dialog_open"}]','[]',0);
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
INSERT INTO "inspections" VALUES('as-01MBBYSHEWR2M67DSJFNZ7WJX5 as bccdb9b8a668e414162ddd473e155284bc1dc81d','tk-01MBBYSHDP5PCREX76HCH04FPD','["cart.py"]','[]','[]','4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945','[]',0,0,1,0);
INSERT INTO "inspections" VALUES('as-01MBBYSK0QCGTF0SJX2DV5XE4X 0000000000000000000000000000000000000000','tk-01MBBYSHDZJWK8VVT2Q0BCHYBG','["tests/a.py"]','["tests"]','["tests/a.py"]','0000000000000000000000000000000000000000000000000000000000000000','[{"reason_code":"deleted_tests","paths":["tests/a.py"],"message":"It deletes tests in tests/a.py."}]',0,0,NULL,NULL);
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
INSERT INTO "integrations" VALUES('ig-01MBBYSJ4KP3X03SSGKJS9A24P','/srv/shop','as-01MBBYSHEWR2M67DSJFNZ7WJX5','tk-01MBBYSHDP5PCREX76HCH04FPD','op-01MBBYSJ4DRWV8Z3PV9TM7D7M8','bccdb9b8a668e414162ddd473e155284bc1dc81d','main','rebase',1.79891894901179909705e+09,'done','723ff2aaea0d54b5e6e8dfe99d459a438660e599','bccdb9b8a668e414162ddd473e155284bc1dc81d','/srv/shop','integrated',NULL,'["cart.py"]',1.79891894918874859811e+09,'wt-01MBBYSHETAF3X0F29XP7WN0VT','vd-01MBBYSJ95A1TNGRNCNZHRG8TQ');
CREATE TABLE issue_links (
    subject_id TEXT PRIMARY KEY,
    repository TEXT NOT NULL,
    number INTEGER NOT NULL
);
INSERT INTO "issue_links" VALUES('tk-01MBBYSHDZJWK8VVT2Q0BCHYBG','https://git.example.invalid/owner/shop',7);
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
INSERT INTO "items" VALUES('in-01MBBYSHGWPXZ4QYM6SED8XSRV','mb-01MBBYSHEWR2M67DSJFNZ7WJX4','prompt','You are worker-1, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-1. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 1 (tk-01MBBYSHDP5PCREX76HCH04FPD): Add the cart

Add the cart.
It''s ''quoted'', and has tests.',1.79891894838035297388e+09,NULL,NULL,'op-01MBBYSHEGZRGNF06CY30MAW66','operator','waiting','queued_not_sent','not_running',NULL,NULL,'0','{"home":"/srv/accounts/work","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-3","session_id":"5e55","folder":null}',NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBBYSJHA79M8FGPWC1CG2J7Y','mb-01MBBYSJF8QHMR7GXXT9JS8GHM','prompt','You are worker-2, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-2. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 2 (tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G): Price in €

Price in €.
It''s ''quoted'', and has tests.',1.79891894941872501371e+09,NULL,NULL,'op-01MBBYSJEX8FSC199M852TA443','operator','sent','submitted_exact_tab',NULL,NULL,1.79891895134281873704e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-2","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MBBYSJF8QHMR7GXXT9JS8GHM"}',NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBBYSK2S4FAC51BF286RJBHB','mb-01MBBYSK0QCGTF0SJX2DV5XE4W','prompt','You are worker-3, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-3. Do not commit, merge, push or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back.

No one reads what you write here. If you need a decision that you cannot make yourself, call `task_ask` with your `question` and end your turn. It goes to the operator, who may be away for hours, and the answer comes as a prompt.

Your result must pass this check before it lands:
echo checked

Task 3 (tk-01MBBYSHDZJWK8VVT2Q0BCHYBG): Round the total

Round the total.
It''s ''quoted'', and has tests.',1.79891894997714638709e+09,NULL,NULL,'op-01MBBYSK09SHNXBZZHNMVH39CS','operator','sent','submitted_exact_tab',NULL,NULL,1.79891895141714096067e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-3","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MBBYSK0QCGTF0SJX2DV5XE4W"}',NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBBYSMAD1CCD53X9EJZAJ2AJ','mb-01MBBYSKSWSJJSV3KDTE15DH06','prompt','LAB:ask=make',1.79891895124586057661e+09,1.79900535124586057663e+09,NULL,'op-01MBBYSMACEEBEQCTP47NYPXMC','operator','sent','submitted_exact_tab',NULL,NULL,1.7989189512618803978e+09,NULL,'{"home":"/srv/home","cwd":"/srv/shop","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MBBYSKSWSJJSV3KDTE15DH06"}',NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBBYSMHBVYVK3R85R2TMS2RS','mb-01MBBYSKSWSJJSV3KDTE15DH06','prompt','Then tidy up.',1.79891895146713542939e+09,1.79900535146713542932e+09,NULL,'op-01MBBYSMH2WNR9TZXBF2BP4M6S','operator','waiting','queued_not_sent','dialog_open',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'[]');
INSERT INTO "items" VALUES('in-01MBBYSMHQJVCVK74HKDVYCD4H','mb-01MBBYSKSWSJJSV3KDTE15DH06','notice','Rostra: you have new mail. Read it with the rostra `inbox` tool (or `rostra inbox`), then `inbox_ack` it.',1.79891895147926306726e+09,NULL,'rostra:mail','op-01MBBYSMHEYPMMXFRZMB6DN01K','operator','waiting','queued_not_sent',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'[]');
CREATE TABLE launch_choices (
    project TEXT NOT NULL,
    at REAL NOT NULL,
    coding_agent TEXT NOT NULL,
    model TEXT,
    permissions TEXT NOT NULL,
    worktree INTEGER NOT NULL,
    account TEXT
);
INSERT INTO "launch_choices" VALUES('/srv/shop',1798918951.23976,'standin',NULL,'workspace-write',0,NULL);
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
    ignored TEXT NOT NULL,
    unfinished TEXT,
    target_tip TEXT,
    waits_for_command INTEGER NOT NULL
);
INSERT INTO "leases" VALUES('mb-left','night',NULL,0,'rostra-left','[]',1.79891895170886445044e+09,'ended',NULL,NULL,'[]','[]',NULL,NULL,0);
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
INSERT INTO "mail" VALUES(1,1.7989189489994781017e+09,'rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSHEWR2M67DSJFNZ7WJX4','worker-1','operator','worker-1 finished task 1 (tk-01MBBYSHDP5PCREX76HCH04FPD, assignment as-01MBBYSHEWR2M67DSJFNZ7WJX5): Add the cart
Next: `workspace integrate` the assignment as-01MBBYSHEWR2M67DSJFNZ7WJX5 and `task close` the task, or `task reopen` it.

All done.','op-01MBBYSJ3YHDNXHZY2GXNDXW2X','acknowledged','tk-01MBBYSHDP5PCREX76HCH04FPD');
INSERT INTO "mail" VALUES(2,1.79891895058483672134e+09,'rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSJF8QHMR7GXXT9JS8GHM','worker-2','operator','worker-2 finished task 2 (tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G, assignment as-01MBBYSJF8QHMR7GXXT9JS8GHN): Price in €
Next: `workspace integrate` the assignment as-01MBBYSJF8QHMR7GXXT9JS8GHN and `task close` the task, or `task reopen` it.

All done.','op-01MBBYSKNEM0FS65Q8AG80E58W','read','tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G');
INSERT INTO "mail" VALUES(3,1.79891895147879314425e+09,'rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','operator','operator','mb-01MBBYSKSWSJJSV3KDTE15DH06','The schema has landed.','op-01MBBYSMHEYPMMXFRZMB6DN01K','announced',NULL);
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
INSERT INTO "member_sessions" VALUES('mb-01MBBYSK0QCGTF0SJX2DV5XE4W','worker-3','standin','5e55','/srv/accounts/work','/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-3','/srv/shop','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','tk-01MBBYSHDZJWK8VVT2Q0BCHYBG',1.79891894991135311123e+09);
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
INSERT INTO "members" VALUES('mb-01MBBYSHEWR2M67DSJFNZ7WJX4','worker-1','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-1','/srv/home',0.0,1.79891894831681084629e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20000","ROSTRA_ASSIGNMENT":"as-01MBBYSHEWR2M67DSJFNZ7WJX5","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBBYSHEWR2M67DSJFNZ7WJX4/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBBYSHEWR2M67DSJFNZ7WJX4/no-push.gitconfig''"}','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','worker','tk-01MBBYSHDP5PCREX76HCH04FPD',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','68-1798918948','%0',69,76,6442380,1,-15,1.79891894932920932775e+09,'exited',1.79891894933181071278e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,NULL,NULL,1.79891894933181071278e+09,NULL,NULL,'[]',NULL,NULL,NULL,NULL,0,'{}',0,1.79891894840353250501e+09,NULL,0,'{}');
INSERT INTO "members" VALUES('mb-01MBBYSJF8QHMR7GXXT9JS8GHM','worker-2','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-2','/srv/home',0.0,1.79891894935277104382e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20010","ROSTRA_ASSIGNMENT":"as-01MBBYSJF8QHMR7GXXT9JS8GHN","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBBYSJF8QHMR7GXXT9JS8GHM/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBBYSJF8QHMR7GXXT9JS8GHM/no-push.gitconfig''"}','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','worker','tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','305-1798918949','%0',306,313,6442484,1,-15,1.79891895169840836522e+09,'exited',1.79891895170075774186e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'rostra/worker-2',NULL,1.79891895170075774186e+09,NULL,NULL,'[]',NULL,NULL,NULL,NULL,0,'{}',0,1.79891894944353389739e+09,NULL,0,'{}');
INSERT INTO "members" VALUES('mb-01MBBYSK0QCGTF0SJX2DV5XE4W','worker-3','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-3','/srv/home',0.0,1.79891894991135311123e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20020","ROSTRA_ASSIGNMENT":"as-01MBBYSK0QCGTF0SJX2DV5XE4X","GIT_CONFIG_PARAMETERS":"''includeIf.gitdir:/srv/shop/.git.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBBYSK0QCGTF0SJX2DV5XE4W/no-push.gitconfig'' ''includeIf.gitdir:/srv/shop/.git/.path''=''/srv/home/.local/state/rostra/store-files/members/mb-01MBBYSK0QCGTF0SJX2DV5XE4W/no-push.gitconfig''"}','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','worker','tk-01MBBYSHDZJWK8VVT2Q0BCHYBG',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','305-1798918949','%1',389,396,6442539,1,-15,1.7989189517015192509e+09,'exited',1.79891895170358490944e+09,'stopped','unknown','not_running','{"question":"Allow make?","options":["Yes","No"],"selected":null}',NULL,NULL,0,0,0,'rostra/worker-3','{"tokens":1200,"context_pct":0.6,"quota":{"windows":[{"minutes":300,"used_pct":42.5,"resets_at":1798922551.7088645}],"at":1798918951.7088645},"refused":null,"cursor":null}',1.79891895170358490944e+09,'{"at":1798918951.7088645,"cpu_seconds":1.5,"cpu_pct":2.0,"memory_bytes":1048576}',NULL,'[]',NULL,NULL,NULL,NULL,0,'{}',0,1.79891894999353408809e+09,NULL,0,'{}');
INSERT INTO "members" VALUES('mb-01MBBYSKSWSJJSV3KDTE15DH06','ada','standin','spawned','/srv/shop','/srv/shop','/srv/home',0.0,1.79891895071682119365e+09,1,'workspace-write',NULL,'{}',NULL,NULL,NULL,NULL,'[]',NULL,0,1,'/srv/tmp/tmux-0/default','305-1798918949','%2',551,558,6442614,1,-15,1.79891895170407915111e+09,'exited',1.7989189517061266899e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'main',NULL,1.7989189517061266899e+09,NULL,NULL,'[]',NULL,NULL,NULL,NULL,0,'{}',0,1.7989189507435338497e+09,NULL,0,'{}');
CREATE TABLE nights (
    run_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    report TEXT NOT NULL,
    PRIMARY KEY (run_id, number)
);
INSERT INTO "nights" VALUES('rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',1,1.79891895172346019749e+09,'{"run_id": "rn-01MBBYSHDNG8CZX35A7CQ63Q1Y", "goal": null, "autopilot": "off", "autopilot_at": null, "night": 1, "branches": {"main": null}, "fates": {}, "counts": {"landed": 1, "working": 1, "waiting": 2, "canceled": 1}, "seconds": 3, "tokens": 0, "usd": 0.0, "partial": false, "obstacles": [], "tasks": [{"id": "tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G", "number": 2, "title": "Price in \u20ac", "outcome": "working", "why": "worker-2 has submitted it.", "command": "rostra task show 2", "commit": null, "held_paths": [], "flags": [], "attempts": 0, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "All done.", "added": null, "removed": null, "review": null, "review_summary": "", "reverted": null}, {"id": "tk-01MBBYSHDZJWK8VVT2Q0BCHYBG", "number": 3, "title": "Round the total", "outcome": "waiting", "why": "worker-3 was stopped before it finished, and no one works on it.", "command": null, "commit": null, "held_paths": [], "flags": [], "attempts": 1, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "", "added": null, "removed": null, "review": null, "review_summary": "", "reverted": null}, {"id": "tk-01MBBYSHE6PMAXEHBHJM52WZD1", "number": 5, "title": "Ship it", "outcome": "waiting", "why": "It waits for task 2, 3.", "command": null, "commit": null, "held_paths": [], "flags": [], "attempts": 0, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "", "added": null, "removed": null, "review": null, "review_summary": "", "reverted": null}, {"id": "tk-01MBBYSHDP5PCREX76HCH04FPD", "number": 1, "title": "Add the cart", "outcome": "landed", "why": "", "command": "rostra task show 1", "commit": "bccdb9b8a668e414162ddd473e155284bc1dc81d", "held_paths": [], "flags": [], "attempts": 0, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "All done.", "added": 1, "removed": 0, "review": null, "review_summary": "", "reverted": null}, {"id": "tk-01MBBYSHE23VB2AT046AEW8DYX", "number": 4, "title": "Drop the fax", "outcome": "canceled", "why": "No one has one.", "command": null, "commit": null, "held_paths": [], "flags": [], "attempts": 0, "busy_seconds": 0, "tokens": 0, "usd": null, "summary": "", "added": null, "removed": null, "review": null, "review_summary": "", "reverted": null}]}');
CREATE TABLE notified (
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    since REAL NOT NULL,
    PRIMARY KEY (subject, kind, detail)
);
INSERT INTO "notified" VALUES('mb-01MBBYSKSWSJJSV3KDTE15DH06','waiting','dg-cfdddacd5a',1.79891895130745434758e+09);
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
INSERT INTO "pull_requests" VALUES('pr-01MBBYSMSDQ9PH73JTHQJKYMX8','rp-01MBBYSMSDQ9PH73JTHQJKYMX7','wt-01MBBYSK0NA1CM8J4M2124YFKW',8,'closed','1111111111111111111111111111111111111111','1111111111111111111111111111111111111111',NULL,'{"number":8,"url":"https://git.example.invalid/owner/shop/pulls/8","title":"Round the total","body":"Closes #7","state":"closed","draft":false,"head":"1111111111111111111111111111111111111111","head_branch":"rostra/worker-3","head_repository":"owner/shop","base_branch":"main","mergeable":true,"merge_state":"unknown","lacked_tip":null,"has_queue":false,"queued":false,"checks_hidden":false,"head_repository_id":null,"merge_commit":null,"checks":[{"name":"tests","state":"failed","description":"2 failed","url":"","job_id":null}],"reviews":[{"author":"reviewer","state":"changes_requested","can_push":null}],"comments":[{"id":"c1","author":"reviewer","body":"Round up.","path":"price.py","line":1,"standing":"writer"}],"stamp":{"pull":"","checks":""}}','[]',1.79891895172579550747e+09,1,0.0,1,'["c1"]','[]',NULL,NULL,NULL);
CREATE TABLE pushes (
    worktree_id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    remote TEXT NOT NULL,
    branch TEXT NOT NULL,
    pushed TEXT,
    pushing TEXT,
    theirs TEXT
, source TEXT);
INSERT INTO "pushes" VALUES('wt-01MBBYSK0NA1CM8J4M2124YFKW','/srv/shop','origin','rostra/worker-3','1111111111111111111111111111111111111111',NULL,NULL,NULL);
CREATE TABLE questions (
    id TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    assignment_id TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    text TEXT NOT NULL,
    asked_at REAL NOT NULL,
    answer TEXT
);
INSERT INTO "questions" VALUES('qu-1','tk-01MBBYSHDZJWK8VVT2Q0BCHYBG','as-01MBBYSK0QCGTF0SJX2DV5XE4X',0,'Tabs or spaces?',1.79891895172421622281e+09,'Spaces.');
CREATE TABLE quota_samples (
    backend TEXT NOT NULL,
    home TEXT NOT NULL,
    at REAL NOT NULL,
    windows TEXT NOT NULL,
    limited INTEGER NOT NULL,
    limited_until REAL,
    PRIMARY KEY (backend, home, limited, at)
);
INSERT INTO "quota_samples" VALUES('claude','/srv/accounts/work',1.79891895170886445044e+09,'[{"minutes":300,"used_pct":42.5,"resets_at":1798922551.7088645}]',0,NULL);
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
INSERT INTO "race_entries" VALUES('wt-01MBBYSK0NA1CM8J4M2124YFKW','/srv/shop','totals','Round the total.','standin','m1',2,0);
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
INSERT INTO "receipts" VALUES(1,'op-01MBBYSHBVFGR055VPGMD9K1KW',1.79891894822007012365e+09,'config trust','operator','rostra config trust --execute','e446b4ef9afa94b9ecaf18ee32e321edae3740093b17f6760308514534e88df8','done',0,'{"schema":"rostra.config-trust.v1","status":"ok","reason_code":"workspace_trusted","next_action":"none","message":"Trusted [workspace] in /srv/shop/rostra.toml. `validate` runs what agents wrote. When you ask for it or for `setup`, they run as you, in no sandbox.","file":"/srv/shop/rostra.toml","digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117","trusted":true,"text":"[workspace]\nvalidate = \"echo checked\"","operation_id":"op-01MBBYSHBVFGR055VPGMD9K1KW"}');
INSERT INTO "receipts" VALUES(2,'op-01MBBYSHCCMNXZSFPY8WPS7Q4Q',1.79891894823649954801e+09,'auth save','operator','rostra auth save personal --home ''<home>'' --execute','e49817b8b94e04fa8499e92e07b15677d1c678cd49443e853c76435cb5a1e741','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved personal. Choose it with `rostra auth use personal --coding-agent claude -x`.","backend":"claude","label":"personal","logged_in":true,"operation_id":"op-01MBBYSHCCMNXZSFPY8WPS7Q4Q"}');
INSERT INTO "receipts" VALUES(3,'op-01MBBYSHCKEVH2HA8AJ3XGD402',1.79891894824324965473e+09,'auth use','operator','rostra auth use personal --execute','3f4ded989fa8042e13904a68a9d0f16d3517d957a0639b93619e0a3b86648839','done',0,'{"schema":"rostra.auth-use.v1","status":"warning","reason_code":"account_selected","next_action":"none","message":"New launches of claude use personal (capacity unknown). ANTHROPIC_AUTH_TOKEN is set, and claude prefers it to the login of any account. Unset it to use the account.","backend":"claude","selected":"personal","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"default","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"warnings":["account_overridden"],"operation_id":"op-01MBBYSHCKEVH2HA8AJ3XGD402"}');
INSERT INTO "receipts" VALUES(4,'op-01MBBYSHD8BM7M22RQV68J3NPR',1798918948.26496,'auth save','operator','rostra auth save work --home ''<home>'' --execute','305b1fd1d80df8bfd2a9bb67f522844aa8106e41f38b50c02dc8e78f35d938f6','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved work. Choose it with `rostra auth use work --coding-agent claude -x`.","backend":"claude","label":"work","logged_in":true,"operation_id":"op-01MBBYSHD8BM7M22RQV68J3NPR"}');
INSERT INTO "receipts" VALUES(5,'op-01MBBYSHDC0Y3WPX5JETBW2W3A',1.79891894826895332335e+09,'auth use','operator','rostra auth use work --execute','7c2147bb37fc3f9f8224d681a43d2872e4a78d6f91bd886f43aea107ae41a4d7','done',0,'{"schema":"rostra.auth-use.v1","status":"warning","reason_code":"account_selected","next_action":"none","message":"New launches of claude use work (capacity unknown). ANTHROPIC_AUTH_TOKEN is set, and claude prefers it to the login of any account. Unset it to use the account.","backend":"claude","selected":"work","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"personal","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"warnings":["account_overridden"],"operation_id":"op-01MBBYSHDC0Y3WPX5JETBW2W3A"}');
INSERT INTO "receipts" VALUES(6,'op-01MBBYSHDNG8CZX35A7CQ63Q1X',1.79891894827721786492e+09,'task create','operator','rostra task create ''Add the cart'' --description ''<description>'' --group Shop --execute','1e76c0272679b5c4d1f9e7dcb6e82fc4f7c890db1eb41eeccf9a9dbf9795e815','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 1 (tk-01MBBYSHDP5PCREX76HCH04FPD).","task_id":"tk-01MBBYSHDP5PCREX76HCH04FPD","number":1,"state":"open","run_id":"rn-01MBBYSHDNG8CZX35A7CQ63Q1Y","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBBYSHDNG8CZX35A7CQ63Q1X"}');
INSERT INTO "receipts" VALUES(7,'op-01MBBYSHDTC8SNP5M2MWAYC76E',1.79891894828231835366e+09,'task create','operator','rostra task create ''Price in €'' --description ''<description>'' --group Shop --execute','9da9accb2c00d18b42af4a40437d6376a2479575a9d52bee883a69df9c8ca6d2','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 2 (tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G).","task_id":"tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G","number":2,"state":"open","run_id":"rn-01MBBYSHDNG8CZX35A7CQ63Q1Y","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBBYSHDTC8SNP5M2MWAYC76E"}');
INSERT INTO "receipts" VALUES(8,'op-01MBBYSHDYWEDQJGPG5YTT72YA',1.79891894828629231458e+09,'task create','operator','rostra task create ''Round the total'' --description ''<description>'' --group Shop --execute','13462443470ac30c2e00cf676f279e3b9de0dcc0691228ead025217b1fc40f19','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 3 (tk-01MBBYSHDZJWK8VVT2Q0BCHYBG).","task_id":"tk-01MBBYSHDZJWK8VVT2Q0BCHYBG","number":3,"state":"open","run_id":"rn-01MBBYSHDNG8CZX35A7CQ63Q1Y","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBBYSHDYWEDQJGPG5YTT72YA"}');
INSERT INTO "receipts" VALUES(9,'op-01MBBYSHE190B437THN6H7S4F6',1.79891894829003810883e+09,'task create','operator','rostra task create ''Drop the fax'' --description ''<description>'' --group Shop --execute','c7c87c3bf813faaf54cf7590756b77d9295d53e7448dad2f13fa2318c476d0b6','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 4 (tk-01MBBYSHE23VB2AT046AEW8DYX).","task_id":"tk-01MBBYSHE23VB2AT046AEW8DYX","number":4,"state":"open","run_id":"rn-01MBBYSHDNG8CZX35A7CQ63Q1Y","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBBYSHE190B437THN6H7S4F6"}');
INSERT INTO "receipts" VALUES(10,'op-01MBBYSHE52VV1AQ9QY9T6X0QN',1.79891894829370641711e+09,'task create','operator','rostra task create ''Ship it'' --after 2 --after 3 --execute','82f160b4b8d93ab759ff8dc9e5edcaa2af2d48c1065bf14d1ecedb4422a80b81','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 5 (tk-01MBBYSHE6PMAXEHBHJM52WZD1). It waits for 2 tasks.","task_id":"tk-01MBBYSHE6PMAXEHBHJM52WZD1","number":5,"state":"open","run_id":"rn-01MBBYSHDNG8CZX35A7CQ63Q1Y","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBBYSHE52VV1AQ9QY9T6X0QN"}');
INSERT INTO "receipts" VALUES(11,'op-01MBBYSHEAAJ4868GFYZ9X7T9G',1.79891894829876661295e+09,'task cancel','operator','rostra task cancel 4 --reason ''No one has one.'' --execute','e5cd44897995587be2acd796e1492469c2b52eea3c6fb51dea27604bd134919c','done',0,'{"schema":"rostra.task-cancel.v1","status":"ok","reason_code":"task_canceled","next_action":"none","message":"Canceled task 4.","task_id":"tk-01MBBYSHE23VB2AT046AEW8DYX","number":4,"state":"canceled","run_id":"rn-01MBBYSHDNG8CZX35A7CQ63Q1Y","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MBBYSHEAAJ4868GFYZ9X7T9G"}');
INSERT INTO "receipts" VALUES(12,'op-01MBBYSHEGZRGNF06CY30MAW66',1.79891894830478739743e+09,'spawn','operator','rostra spawn worker --task 1 --coding-agent standin --execute','cc422c823ebfcff7d6d61fecae29fcffda33abdd0841f1d9c6535d12c931a54c','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-1 on task 1 in pane %0. It is idle.","member":"worker-1","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MBBYSHDP5PCREX76HCH04FPD","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-1","branch":"rostra/worker-1","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MBBYSHDNG8CZX35A7CQ63Q1Y","assignment_id":"as-01MBBYSHEWR2M67DSJFNZ7WJX5","member_id":"mb-01MBBYSHEWR2M67DSJFNZ7WJX4","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MBBYSHEGZRGNF06CY30MAW66"}');
INSERT INTO "receipts" VALUES(13,'op-01MBBYSJ1ARNZY4KYZSDJPE9Y5',1.79891894890692520146e+09,'workspace commit','mb-01MBBYSHEWR2M67DSJFNZ7WJX4','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as bccdb9b8a668.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-1","files":["cart.py"],"commit":"bccdb9b8a668e414162ddd473e155284bc1dc81d","committed":true,"change_id":null,"operation_id":"op-01MBBYSJ1ARNZY4KYZSDJPE9Y5"}');
INSERT INTO "receipts" VALUES(14,'op-01MBBYSJ3YHDNXHZY2GXNDXW2X',1.79891894899111270903e+09,'finish','mb-01MBBYSHEWR2M67DSJFNZ7WJX4','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 1 is submitted. There is nothing more to do.","task_id":"tk-01MBBYSHDP5PCREX76HCH04FPD","number":1,"state":"submitted","run_id":"rn-01MBBYSHDNG8CZX35A7CQ63Q1Y","assignment_id":"as-01MBBYSHEWR2M67DSJFNZ7WJX5","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-1","result":"bccdb9b8a668e414162ddd473e155284bc1dc81d","operation_id":"op-01MBBYSJ3YHDNXHZY2GXNDXW2X"}');
INSERT INTO "receipts" VALUES(15,'op-01MBBYSJ4DRWV8Z3PV9TM7D7M8',1.79891894900546979907e+09,'workspace integrate','operator','rostra workspace integrate --assignment as-01MBBYSHEWR2M67DSJFNZ7WJX5 --execute','b0ea429495361002c4cc233e064fb77f165e6fb74936e2c79410a41ff64d9ec6','done',0,'{"schema":"rostra.workspace-integrate.v1","status":"ok","reason_code":"integrated","next_action":"close_task","message":"Landed 1 file on main, now at bccdb9b8a668. `validate` passed.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-1","assignment_id":"as-01MBBYSHEWR2M67DSJFNZ7WJX5","task_id":"tk-01MBBYSHDP5PCREX76HCH04FPD","target_branch":"main","result":"bccdb9b8a668e414162ddd473e155284bc1dc81d","strategy":"rebase","change_id":"ch-dfd77f05626346ea","integration_id":"ig-01MBBYSJ4KP3X03SSGKJS9A24P","before":"723ff2aaea0d54b5e6e8dfe99d459a438660e599","commit":"bccdb9b8a668e414162ddd473e155284bc1dc81d","files":["cart.py"],"withheld":[],"validated":true,"target_mutated":true,"committed":[],"commit_message":null,"stopped":[],"removed":false,"ignored":[],"operation_id":"op-01MBBYSJ4DRWV8Z3PV9TM7D7M8"}');
INSERT INTO "receipts" VALUES(16,'op-01MBBYSJA9V51XB1KH5XA2TH8E',1.79891894919384121897e+09,'task close','operator','rostra task close 1 --summary ''The cart is in.'' --execute','f78acd9ebe22565dd704e80a70d54496568eff19ca9f70f0494ef6bbc6490582','done',0,'{"schema":"rostra.task-close.v1","status":"ok","reason_code":"task_closed","next_action":"none","message":"Closed task 1.","task_id":"tk-01MBBYSHDP5PCREX76HCH04FPD","number":1,"state":"closed","run_id":"rn-01MBBYSHDNG8CZX35A7CQ63Q1Y","assignment_id":"as-01MBBYSHEWR2M67DSJFNZ7WJX5","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-1","result":"bccdb9b8a668e414162ddd473e155284bc1dc81d","operation_id":"op-01MBBYSJA9V51XB1KH5XA2TH8E"}');
INSERT INTO "receipts" VALUES(17,'op-01MBBYSJEX8FSC199M852TA443',1.79891894934136557576e+09,'spawn','operator','rostra spawn worker --task 2 --coding-agent standin --execute','47da87f405abeeff4969e361996ddfd1b9280260f414bda7f064ed25cebd3163','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-2 on task 2 in pane %0. It is idle.","member":"worker-2","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-2","branch":"rostra/worker-2","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MBBYSHDNG8CZX35A7CQ63Q1Y","assignment_id":"as-01MBBYSJF8QHMR7GXXT9JS8GHN","member_id":"mb-01MBBYSJF8QHMR7GXXT9JS8GHM","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MBBYSJEX8FSC199M852TA443"}');
INSERT INTO "receipts" VALUES(18,'op-01MBBYSK09SHNXBZZHNMVH39CS',1.79891894989720320698e+09,'spawn','operator','rostra spawn worker --task 3 --coding-agent standin --execute','1248826760d5339e9689b86ec7e68ae220fe608412df40b2528d8db8a1c00c16','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-3 on task 3 in pane %1. It is idle.","member":"worker-3","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MBBYSHDZJWK8VVT2Q0BCHYBG","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-3","branch":"rostra/worker-3","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MBBYSHDNG8CZX35A7CQ63Q1Y","assignment_id":"as-01MBBYSK0QCGTF0SJX2DV5XE4X","member_id":"mb-01MBBYSK0QCGTF0SJX2DV5XE4W","state":"idle","pane_id":"%1","session_mutated":true,"operation_id":"op-01MBBYSK09SHNXBZZHNMVH39CS"}');
INSERT INTO "receipts" VALUES(19,'op-01MBBYSKJSVB75XVQB67SZSRQG',1798918950.48925,'workspace commit','mb-01MBBYSJF8QHMR7GXXT9JS8GHM','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as 445675ca2d76.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-2","files":["price.py"],"commit":"445675ca2d76939e208e380964081d2d0c00bed4","committed":true,"change_id":null,"operation_id":"op-01MBBYSKJSVB75XVQB67SZSRQG"}');
INSERT INTO "receipts" VALUES(20,'op-01MBBYSKNEM0FS65Q8AG80E58W',1.79891895057494163511e+09,'finish','mb-01MBBYSJF8QHMR7GXXT9JS8GHM','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 2 is submitted. There is nothing more to do.","task_id":"tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G","number":2,"state":"submitted","run_id":"rn-01MBBYSHDNG8CZX35A7CQ63Q1Y","assignment_id":"as-01MBBYSJF8QHMR7GXXT9JS8GHN","member":"worker-2","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-2","result":"445675ca2d76939e208e380964081d2d0c00bed4","operation_id":"op-01MBBYSKNEM0FS65Q8AG80E58W"}');
INSERT INTO "receipts" VALUES(21,'op-01MBBYSKST4QW0XZPS395H2MX2',1.79891895071414065362e+09,'member create','operator','rostra member create ada --coding-agent standin --execute','9199513aa997b7b98af12fabd5f080ddf116cdb683b09a33780f69a2f8f739f6','done',0,'{"schema":"rostra.member-create.v1","status":"ok","reason_code":"member_created","next_action":"observe_target","message":"Started ada in pane %2. It is idle.","name":"ada","backend":"standin","cwd":"/srv/shop","argv":["python3","-IS","/srv/agent.py"],"permissions":"workspace-write","enforced_by":"nothing: Rostra cannot limit this agent","account":null,"worktree":null,"branch":null,"base":null,"member_id":"mb-01MBBYSKSWSJJSV3KDTE15DH06","state":"idle","pane_id":"%2","session_id":null,"item_id":null,"session_mutated":true,"operation_id":"op-01MBBYSKST4QW0XZPS395H2MX2"}');
INSERT INTO "receipts" VALUES(22,'op-01MBBYSMACEEBEQCTP47NYPXMC',1.79891895124460625648e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','16d021a6ddadddb1da6e14c2c93f0d7d7781af85f49fbfa6e1be4dcc8103299e','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"handoff_delivered_to_idle_tab","next_action":"observe_target","message":"The prompt was submitted to ada.","target":"ada","member_id":"mb-01MBBYSKSWSJJSV3KDTE15DH06","session_id":null,"item_id":"in-01MBBYSMAD1CCD53X9EJZAJ2AJ","route":"tmux_idle","delivery_state":"submitted_exact_tab","held_because":null,"session_mutated":true,"prompt_delivered":false,"operation_id":"op-01MBBYSMACEEBEQCTP47NYPXMC"}');
INSERT INTO "receipts" VALUES(23,'op-01MBBYSMH2WNR9TZXBF2BP4M6S',1.7989189514589445591e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','3f092c29330f083a7b10b9e330edf58f9afdff1ae6be76573866adf2374a6bea','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"busy_target_queued","next_action":"none","message":"Queued for ada, because a dialog waits for a person. It goes out by itself when the way is clear.","target":"ada","member_id":"mb-01MBBYSKSWSJJSV3KDTE15DH06","session_id":null,"item_id":"in-01MBBYSMHBVYVK3R85R2TMS2RS","route":"inbox_queue","delivery_state":"queued_not_sent","held_because":"dialog_open","session_mutated":false,"prompt_delivered":false,"operation_id":"op-01MBBYSMH2WNR9TZXBF2BP4M6S"}');
INSERT INTO "receipts" VALUES(24,'op-01MBBYSMHEYPMMXFRZMB6DN01K',1.79891895147108149535e+09,'send','operator','rostra send ada ''<message>'' --execute','be856fdb454d044e8aef60f50f2d0bf670a942c8e98252b75f0a3738f37aeb6e','done',0,'{"schema":"rostra.send.v1","status":"ok","reason_code":"message_stored","next_action":"none","message":"Stored for ada.","target":"ada","member_id":"mb-01MBBYSKSWSJJSV3KDTE15DH06","cursor":3,"operation_id":"op-01MBBYSMHEYPMMXFRZMB6DN01K"}');
INSERT INTO "receipts" VALUES(25,'op-01MBBYSMHXYB3SG1V3P8T842NP',1.79891895148564910883e+09,'inbox ack','operator','rostra inbox ack 1 --execute','e9abf7cb8abf0c77e1e24df54d4170dd2034aa709240e45e9fef6760e014e0b0','done',0,'{"schema":"rostra.inbox-ack.v1","status":"ok","reason_code":"mail_acknowledged","next_action":"none","message":"Acknowledged 1 message.","cursor":1,"acknowledged":1,"unread":0,"operation_id":"op-01MBBYSMHXYB3SG1V3P8T842NP"}');
INSERT INTO "receipts" VALUES(26,'op-01MBBYSMJ088YHXT4ZCGWF92EG',1.79891895148863077162e+09,'task close','operator','rostra task close 5 --summary ''Too early.'' --execute','d3b466eb485bec425d7aa25252c0f73425aff199084d005b03f2e6fabf88b4dd','refused',5,'{"schema":"rostra.task-close.v1","status":"blocked","reason_code":"wrong_task_state","next_action":"inspect_task","message":"Task 5 is open, not submitted. Only a submitted task can be closed; see also `rostra task cancel`.","task_id":"tk-01MBBYSHE6PMAXEHBHJM52WZD1","state":"open","operation_id":"op-01MBBYSMJ088YHXT4ZCGWF92EG"}');
INSERT INTO "receipts" VALUES(27,'op-01MBBYSMJB99E7JNEKW4J4W86A',1.79891895149975609784e+09,'run drive','operator','rostra run drive --coding-agent standin --execute','a138c1bf81392ae574b80504a3dd62d02472aa19d8af1407f5d86577b8833858','done',0,'{"schema":"rostra.run-drive.v1","status":"ok","reason_code":"drive_started","next_action":"observe_run","message":"The autopilot is on, with 3 unfinished tasks for main. Watch it in `rostra map`.","run_id":"rn-01MBBYSHDNG8CZX35A7CQ63Q1Y","state":"driving","since":1798918951.5015686,"summary":"1 of 4 tasks closed","coding_agent":"standin","counts":{"open":1,"in_progress":1,"submitted":1,"closed":1,"canceled":1},"parked":[],"obstacles":[],"starts_at":null,"preflight":[{"check":"agent","status":"ok","message":"standin will work on tasks."},{"check":"sandbox","status":"ok","message":"standin runs as you have set it up, unconfined."},{"check":"budget","status":"ok","message":"No budget is set in [drive]."},{"check":"limit","status":"ok","message":"At most 8 members will work at once."},{"check":"review","status":"ok","message":"Results land with no review."},{"check":"service","status":"warning","message":"After a crash or a reboot nothing goes on. See `rostra service install`."}],"operation_id":"op-01MBBYSMJB99E7JNEKW4J4W86A"}');
INSERT INTO "receipts" VALUES(28,'op-01MBBYSMK9DZ8ZH2RK8TH1NVCR',1.79891895152990818028e+09,'workspace discard','operator','rostra workspace discard worker-1 --execute','776efa695672ebee5113a7e0e081c457e3c6234a0af442ede32b8113272b8373','done',0,'{"schema":"rostra.workspace-discard.v1","status":"ok","reason_code":"worktree_discarded","next_action":"none","message":"Removed the worktree worker-1. `rostra workspace restore worker-1 -x` brings it back, for up to 14 days.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-1","branch":"rostra/worker-1","stopped":[],"files":[],"session_mutated":false,"operation_id":"op-01MBBYSMK9DZ8ZH2RK8TH1NVCR"}');
INSERT INTO "receipts" VALUES(29,'op-01MBBYSMMPNB6SVB138KEVBGKY',1.79891895157465600964e+09,'stop','operator','rostra stop --execute','ced5936fd217c0d10b4452ae8f62f6498d937f6ae5f4cd11625f5429626e9e3c','done',0,'{"schema":"rostra.stop.v1","status":"ok","reason_code":"run_stopped","next_action":"none","message":"Stopped 3 members. Go on later with `rostra run recover rn-01MBBYSHDNG8CZX35A7CQ63Q1Y --reason TEXT -x`.","run_id":"rn-01MBBYSHDNG8CZX35A7CQ63Q1Y","state":"stopped","stopped":["worker-2","worker-3","ada"],"session_mutated":true,"operation_id":"op-01MBBYSMMPNB6SVB138KEVBGKY"}');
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
INSERT INTO "removed_worktrees" VALUES('wt-01MBBYSHETAF3X0F29XP7WN0VT','kept',1.79891895154725599292e+09,'op-01MBBYSMK9DZ8ZH2RK8TH1NVCR','ready','worker-1','bccdb9b8a668e414162ddd473e155284bc1dc81d','bccdb9b8a668e414162ddd473e155284bc1dc81d','[]',NULL,NULL);
CREATE TABLE run_projects (
    run_id TEXT NOT NULL,
    alias TEXT NOT NULL,
    root TEXT NOT NULL,
    target TEXT,
    leased INTEGER NOT NULL, based_on TEXT,
    PRIMARY KEY (run_id, root),
    UNIQUE (run_id, alias)
);
INSERT INTO "run_projects" VALUES('rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','repo','/srv/shop','main',0,NULL);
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
INSERT INTO "runs" VALUES('rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','/srv/shop','stopped',1.79891894827791476245e+09,1.79891895170710086823e+09,NULL,'{"archetype":null,"limits":{},"without_roles":[]}','58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28','0.3.0 c66dfd07 c51ba48a','{"archetype":null,"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}},"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3,"land":"local","merge":false,"review":false,"hold":[],"hold_checks":true,"switch_backend":false,"failures_in_a_row":5,"task_usd":null,"task_tokens":null,"task_minutes":null,"run_usd":null,"run_tokens":null,"run_minutes":null},"fingerprint":"58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28","covered":{"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3},"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}}}}',NULL,0);
CREATE TABLE snoozes (
    id TEXT PRIMARY KEY,
    until REAL NOT NULL
);
INSERT INTO "snoozes" VALUES('cleanable',1.79892255170886445044e+09);
CREATE TABLE spawns (
    run_id TEXT NOT NULL,
    member_id TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "spawns" VALUES('rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSHEWR2M67DSJFNZ7WJX4',1.79891894832181501381e+09);
INSERT INTO "spawns" VALUES('rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSJF8QHMR7GXXT9JS8GHM',1.79891894935797905926e+09);
INSERT INTO "spawns" VALUES('rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','mb-01MBBYSK0QCGTF0SJX2DV5XE4W',1.79891894991628360743e+09);
CREATE TABLE task_edges (
    task_id TEXT NOT NULL,
    after_id TEXT NOT NULL,
    PRIMARY KEY (task_id, after_id)
) WITHOUT ROWID;
INSERT INTO "task_edges" VALUES('tk-01MBBYSHE6PMAXEHBHJM52WZD1','tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G');
INSERT INTO "task_edges" VALUES('tk-01MBBYSHE6PMAXEHBHJM52WZD1','tk-01MBBYSHDZJWK8VVT2Q0BCHYBG');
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
INSERT INTO "tasks" VALUES('tk-01MBBYSHDP5PCREX76HCH04FPD','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',1,NULL,'Add the cart','Shop','/srv/shop','closed',0,0,'as-01MBBYSHEWR2M67DSJFNZ7WJX5','operator','op-01MBBYSHDNG8CZX35A7CQ63Q1X',1.7989189482789447308e+09,1.79891894922040152544e+09,1.79891894922031021115e+09,'The cart is in.',NULL,'Add the cart.
It''s ''quoted'', and has tests.',NULL,NULL,0,NULL);
INSERT INTO "tasks" VALUES('tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',2,NULL,'Price in €','Shop','/srv/shop','submitted',0,0,'as-01MBBYSJF8QHMR7GXXT9JS8GHN','operator','op-01MBBYSHDTC8SNP5M2MWAYC76E',1.79891894828323912623e+09,1.79891895058449673649e+09,NULL,NULL,NULL,'Price in €.
It''s ''quoted'', and has tests.',NULL,NULL,0,NULL);
INSERT INTO "tasks" VALUES('tk-01MBBYSHDZJWK8VVT2Q0BCHYBG','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',3,NULL,'Round the total','Shop','/srv/shop','in_progress',0,0,'as-01MBBYSK0QCGTF0SJX2DV5XE4X','operator','op-01MBBYSHDYWEDQJGPG5YTT72YA',1.79891894828708147997e+09,1.79891894991557359695e+09,NULL,NULL,NULL,'Round the total.
It''s ''quoted'', and has tests.',NULL,NULL,0,NULL);
INSERT INTO "tasks" VALUES('tk-01MBBYSHE23VB2AT046AEW8DYX','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',4,NULL,'Drop the fax','Shop','/srv/shop','canceled',0,0,NULL,'operator','op-01MBBYSHE190B437THN6H7S4F6',1.79891894829078602792e+09,1.79891894830011820792e+09,1.79891894830005455016e+09,'No one has one.',NULL,'Drop the fax.
It''s ''quoted'', and has tests.',NULL,NULL,0,NULL);
INSERT INTO "tasks" VALUES('tk-01MBBYSHE6PMAXEHBHJM52WZD1','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y',5,NULL,'Ship it',NULL,'/srv/shop','open',2,0,NULL,'operator','op-01MBBYSHE52VV1AQ9QY9T6X0QN',1.7989189482944941521e+09,1.7989189482944941521e+09,NULL,NULL,NULL,'',NULL,NULL,0,NULL);
CREATE TABLE trusted_workspaces (
    project TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    at REAL NOT NULL
, settings TEXT);
INSERT INTO "trusted_workspaces" VALUES('/srv/shop','2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117',1.79891894822920918469e+09,'{"validate":"echo checked"}');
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
INSERT INTO "verdicts" VALUES('vd-01MBBYSJ95A1TNGRNCNZHRG8TQ','/srv/shop','87aa0394c5e14a83c4ed22703a82116628203bc03e92c78c041aa5754220dd2d','validate','echo checked',1,NULL,0,'checked
',1.79891894906173253065e+09,9.60633754730224609375e-02,'wt-01MBBYSHETAF3X0F29XP7WN0VT','3387dcd87dcf612df74e4c88c201c7f205a176e2','723ff2aaea0d54b5e6e8dfe99d459a438660e599',NULL);
INSERT INTO "verdicts" VALUES('vd-1','/srv/shop',NULL,'validate','true',1,NULL,0,'',1.79891895172421622281e+09,1.0,NULL,NULL,'0000000000000000000000000000000000000000','rn-01MBBYSHDNG8CZX35A7CQ63Q1Y');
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
INSERT INTO "worktree_summaries" VALUES('wt-01MBBYSJF6GXH42YAJXC4GJ819',1,0,0,'03db528f2a033d379d9b01a846cf43f27693ce24','bccdb9b8a668e414162ddd473e155284bc1dc81d','["price.py"]','["worker-3"]',NULL,1,NULL);
INSERT INTO "worktree_summaries" VALUES('wt-01MBBYSK0NA1CM8J4M2124YFKW',1,0,1,'0082b510d2083f656d97bb434af8129e028c45e0',NULL,'["price.py"]','["main"]',NULL,1,NULL);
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
INSERT INTO "worktrees" VALUES('wt-01MBBYSHETAF3X0F29XP7WN0VT','/srv/shop','worker-1','/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-1','work','rostra/worker-1','723ff2aaea0d54b5e6e8dfe99d459a438660e599','main',20000,1.79891894831507015233e+09,'mb-01MBBYSHEWR2M67DSJFNZ7WJX4','removed',1.7989189483450541496e+09,NULL,'[]',NULL,0.0,0.0,0,'rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','tk-01MBBYSHDP5PCREX76HCH04FPD',0,'bccdb9b8a668e414162ddd473e155284bc1dc81d','bccdb9b8a668e414162ddd473e155284bc1dc81d','bccdb9b8a668e414162ddd473e155284bc1dc81d',1,'["bccdb9b8a668e414162ddd473e155284bc1dc81d"]',1,NULL,'[]',NULL,NULL,'{}',NULL,NULL,X'');
INSERT INTO "worktrees" VALUES('wt-01MBBYSJF6GXH42YAJXC4GJ819','/srv/shop','worker-2','/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-2','work','rostra/worker-2','bccdb9b8a668e414162ddd473e155284bc1dc81d','main',20010,1.79891894935132551193e+09,'mb-01MBBYSJF8QHMR7GXXT9JS8GHM','ready',1.79891894938352966308e+09,NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','tk-01MBBYSHDVQZAD2ST3MG4Q9Z0G',1,'445675ca2d76939e208e380964081d2d0c00bed4',NULL,NULL,1,'[]',1,NULL,'[]',NULL,NULL,'{}',NULL,NULL,X'');
INSERT INTO "worktrees" VALUES('wt-01MBBYSK0NA1CM8J4M2124YFKW','/srv/shop','worker-3','/srv/home/.local/state/rostra/store-files/worktrees/repo-928b/worker-3','work','rostra/worker-3','bccdb9b8a668e414162ddd473e155284bc1dc81d','main',20020,1.79891894990997362139e+09,'mb-01MBBYSK0QCGTF0SJX2DV5XE4W','ready',1.79891894993860650066e+09,NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MBBYSHDNG8CZX35A7CQ63Q1Y','tk-01MBBYSHDZJWK8VVT2Q0BCHYBG',1,NULL,NULL,NULL,1,'[]',1,NULL,'[]',NULL,NULL,'{}',NULL,NULL,X'');
CREATE INDEX drives_by_state ON drives (state);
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
CREATE INDEX failed_attempts_by_task ON failed_attempts (task_id, at);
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
CREATE VIEW open_prompts AS
SELECT member_id, stage IN ('waiting', 'unknown') AS is_queued,
    iif(stage = 'sent' AND mark IS NOT NULL AND outcome IS NULL, typed_at, NULL) AS unanswered_since
FROM items WHERE stage != 'done';
CREATE VIEW worktrees_with_work AS
SELECT member_id FROM present_worktrees WHERE assigned OR task_id IS NULL AND verdict IS NOT 'removable';
CREATE VIEW folder_projects AS
SELECT cwd AS folder, project FROM member_sessions UNION ALL SELECT path, project FROM worktrees;
CREATE VIEW task_numbers AS SELECT id, number, run_id FROM tasks;
CREATE VIEW pull_request_conflicts AS
SELECT id, worktree_id, json_extract(facts, '$.mergeable') IS 0 AS in_conflict FROM pull_requests;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('mail',3);
INSERT INTO "sqlite_sequence" VALUES('receipts',29);
INSERT INTO "sqlite_sequence" VALUES('events',65);
COMMIT;
PRAGMA user_version = 3;
