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
INSERT INTO "account_moves" VALUES('mb-01MAQKWYWV1XT5XSRQWTXJV7R3','personal',1);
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
    target TEXT,
    worktree TEXT,
    branch TEXT,
    base TEXT,
    state TEXT NOT NULL,
    result TEXT,
    summary TEXT,
    report TEXT,
    integrated_result TEXT,
    integrated_commit TEXT,
    rounds INTEGER NOT NULL,
    mourned INTEGER NOT NULL,
    released INTEGER NOT NULL,
    created_at REAL NOT NULL,
    updated_at REAL NOT NULL
);
INSERT INTO "assignments" VALUES('as-01MAQKWRNA3NV4HS6GRFNMK1ZA','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','tk-01MAQKWR9V2752Z2848QZ0PVNT','mb-01MAQKWRNA3NV4HS6GRFNMK1Z9','worker-1','worker','work',NULL,NULL,'op-01MAQKWRGQMAH21P6V9ASZHSG5','/srv/shop','main','/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-1-6bdq2r','rostra/worker-1','12ffe5468b29ab672cc8dcd3182981abff03413e','closed','a37baec25f996a42ea0c683744882a322475b372','All done.',NULL,'a37baec25f996a42ea0c683744882a322475b372','a37baec25f996a42ea0c683744882a322475b372',0,0,1,1.79823643101874947546e+09,1.79823643414741945263e+09);
INSERT INTO "assignments" VALUES('as-01MAQKWWN022P931XZWWRE7PN5','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','tk-01MAQKWRBHP70JYFBZG07DKQM8','mb-01MAQKWWN022P931XZWWRE7PN4','worker-2','worker','work',NULL,NULL,'op-01MAQKWWD1QPHKPB8X2SD3H0ZV','/srv/shop','main','/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-2-5zqc8r','rostra/worker-2','a37baec25f996a42ea0c683744882a322475b372','submitted','b3746f400ec353dbb9793ac230b429376e398fde','All done.',NULL,NULL,NULL,0,0,0,1.79823643510431265823e+09,1.79823643980060434346e+09);
INSERT INTO "assignments" VALUES('as-01MAQKWYWV1XT5XSRQWTXJV7R4','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','tk-01MAQKWRC9MW707ZNH6CPM7JCA','mb-01MAQKWYWV1XT5XSRQWTXJV7R3','worker-3','worker','work',NULL,NULL,'op-01MAQKWYK13N4ZTV9YDVFVWFQB','/srv/shop','main','/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-3-a6aa3a','rostra/worker-3','a37baec25f996a42ea0c683744882a322475b372','working',NULL,NULL,NULL,NULL,NULL,0,0,0,1.79823643740335726735e+09,1.79823643912695837025e+09);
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
INSERT INTO "conflicts" VALUES('wt-01MAQKWWMYFPM85EQ1D05ZQC8R+wt-01MAQKWYWKZERX917EGSA6AA3A','/srv/shop','worker-2','worker-3','["wt-01MAQKWWMYFPM85EQ1D05ZQC8R","wt-01MAQKWYWKZERX917EGSA6AA3A"]','["mb-01MAQKWWN022P931XZWWRE7PN4","mb-01MAQKWYWV1XT5XSRQWTXJV7R3"]','["tk-01MAQKWRBHP70JYFBZG07DKQM8","tk-01MAQKWRC9MW707ZNH6CPM7JCA"]',0,'["price.py"]',1.79823644058709621431e+09);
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
INSERT INTO "drives" VALUES('rn-01MAQKWR9KKJ4C1PN3XXTV35PR','/srv/shop','/srv/tmp/tmux-0/default','off',1.79823644435848760611e+09,1.79823644435848760611e+09,'standin','worker',1,'[{"reason_code":"run_stopped","message":"The run has stopped.","task_id":null,"member_id":null,"verb":"run recover","arguments":{},"since":1798236445.1187165,"clears_at":null,"key":""}]');
CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    run_id TEXT,
    member_id TEXT,
    task_id TEXT,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1.7982364300867862702e+09,'config.trusted',NULL,NULL,NULL,'{"digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117"}');
INSERT INTO "events" VALUES(2,1.79823643038509202009e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"personal"}');
INSERT INTO "events" VALUES(3,1.79823643050697064404e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"personal","was":"default"}');
INSERT INTO "events" VALUES(4,1.79823643055153179165e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"work"}');
INSERT INTO "events" VALUES(5,1.79823643060214829439e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"work","was":"personal"}');
INSERT INTO "events" VALUES(6,1.79823643065720367435e+09,'run.started','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',NULL,NULL,'{"project":"/srv/shop","target":"main"}');
INSERT INTO "events" VALUES(7,1.79823643066361379622e+09,'task.created','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',NULL,'tk-01MAQKWR9V2752Z2848QZ0PVNT','{"number":1,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(8,1.7982364307060027123e+09,'task.created','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',NULL,'tk-01MAQKWRBHP70JYFBZG07DKQM8','{"number":2,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(9,1.79823643073780965804e+09,'task.created','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',NULL,'tk-01MAQKWRC9MW707ZNH6CPM7JCA','{"number":3,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(10,1.79823643077196335788e+09,'task.created','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',NULL,'tk-01MAQKWRDGJTAK3M5CBJSHKEAK','{"number":4,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(11,1.79823643081167721747e+09,'task.created','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',NULL,'tk-01MAQKWRETKPJ1SBM6AQT4GD8N','{"number":5,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(12,1.79823643084421181683e+09,'task.canceled','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',NULL,'tk-01MAQKWRDGJTAK3M5CBJSHKEAK','{"number":4,"state":"canceled","caller":"operator","assignment_id":null}');
INSERT INTO "events" VALUES(13,1.79823643102053546899e+09,'assignment.created','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWRNA3NV4HS6GRFNMK1Z9','tk-01MAQKWR9V2752Z2848QZ0PVNT','{"assignment_id":"as-01MAQKWRNA3NV4HS6GRFNMK1ZA","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(14,1.79823643102105283739e+09,'task.claimed','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWRNA3NV4HS6GRFNMK1Z9','tk-01MAQKWR9V2752Z2848QZ0PVNT','{"number":1,"state":"in_progress","caller":"operator","assignment_id":"as-01MAQKWRNA3NV4HS6GRFNMK1ZA"}');
INSERT INTO "events" VALUES(15,1.79823643102180361747e+09,'member.created','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWRNA3NV4HS6GRFNMK1Z9','tk-01MAQKWR9V2752Z2848QZ0PVNT','{"name":"worker-1","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(16,1.79823643115263319012e+09,'worktree.created',NULL,'mb-01MAQKWRNA3NV4HS6GRFNMK1Z9',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-1-6bdq2r","branch":"rostra/worker-1"}');
INSERT INTO "events" VALUES(17,1.79823643126436781883e+09,'prompt.waiting','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWRNA3NV4HS6GRFNMK1Z9',NULL,'{"item_id":"in-01MAQKWRWZXM060KS20905V0VM","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(18,1.79823643184218311314e+09,'member.state','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWRNA3NV4HS6GRFNMK1Z9','tk-01MAQKWR9V2752Z2848QZ0PVNT','{"name":"worker-1","state":"unknown","was":"starting"}');
INSERT INTO "events" VALUES(19,1.79823643210977792738e+09,'member.state','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWRNA3NV4HS6GRFNMK1Z9','tk-01MAQKWR9V2752Z2848QZ0PVNT','{"name":"worker-1","state":"idle","was":"unknown"}');
INSERT INTO "events" VALUES(20,1.79823643212087678914e+09,'assignment.started','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWRNA3NV4HS6GRFNMK1Z9','tk-01MAQKWR9V2752Z2848QZ0PVNT','{"assignment_id":"as-01MAQKWRNA3NV4HS6GRFNMK1ZA","state":"working"}');
INSERT INTO "events" VALUES(21,1.79823643286301469799e+09,'assignment.submitted','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWRNA3NV4HS6GRFNMK1Z9','tk-01MAQKWR9V2752Z2848QZ0PVNT','{"assignment_id":"as-01MAQKWRNA3NV4HS6GRFNMK1ZA","state":"submitted","result":"a37baec25f996a42ea0c683744882a322475b372"}');
INSERT INTO "events" VALUES(22,1.79823643286622905732e+09,'task.submitted','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWRNA3NV4HS6GRFNMK1Z9','tk-01MAQKWR9V2752Z2848QZ0PVNT','{"number":1,"state":"submitted","caller":"mb-01MAQKWRNA3NV4HS6GRFNMK1Z9","assignment_id":"as-01MAQKWRNA3NV4HS6GRFNMK1ZA"}');
INSERT INTO "events" VALUES(23,1.79823643287081527709e+09,'mail.sent','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',NULL,NULL,'{"sender":"worker-1","recipient":"operator"}');
INSERT INTO "events" VALUES(24,1.79823643393510103228e+09,'assignment.integrated','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWRNA3NV4HS6GRFNMK1Z9','tk-01MAQKWR9V2752Z2848QZ0PVNT','{"assignment_id":"as-01MAQKWRNA3NV4HS6GRFNMK1ZA","state":"submitted","integrated_commit":"a37baec25f996a42ea0c683744882a322475b372"}');
INSERT INTO "events" VALUES(25,1.79823643414758276935e+09,'assignment.closed','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWRNA3NV4HS6GRFNMK1Z9','tk-01MAQKWR9V2752Z2848QZ0PVNT','{"assignment_id":"as-01MAQKWRNA3NV4HS6GRFNMK1ZA","state":"closed"}');
INSERT INTO "events" VALUES(26,1.79823643414824271206e+09,'task.closed','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',NULL,'tk-01MAQKWR9V2752Z2848QZ0PVNT','{"number":1,"state":"closed","caller":"operator","assignment_id":"as-01MAQKWRNA3NV4HS6GRFNMK1ZA"}');
INSERT INTO "events" VALUES(27,1.79823643445116448406e+09,'member.state','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWRNA3NV4HS6GRFNMK1Z9','tk-01MAQKWR9V2752Z2848QZ0PVNT','{"name":"worker-1","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(28,1.79823643516081285481e+09,'assignment.created','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWWN022P931XZWWRE7PN4','tk-01MAQKWRBHP70JYFBZG07DKQM8','{"assignment_id":"as-01MAQKWWN022P931XZWWRE7PN5","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(29,1.79823643516138696675e+09,'task.claimed','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWWN022P931XZWWRE7PN4','tk-01MAQKWRBHP70JYFBZG07DKQM8','{"number":2,"state":"in_progress","caller":"operator","assignment_id":"as-01MAQKWWN022P931XZWWRE7PN5"}');
INSERT INTO "events" VALUES(30,1.79823643518367958069e+09,'member.created','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWWN022P931XZWWRE7PN4','tk-01MAQKWRBHP70JYFBZG07DKQM8','{"name":"worker-2","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(31,1.79823643543474960332e+09,'worktree.created',NULL,'mb-01MAQKWWN022P931XZWWRE7PN4',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-2-5zqc8r","branch":"rostra/worker-2"}');
INSERT INTO "events" VALUES(32,1.79823643555775547031e+09,'prompt.waiting','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWWN022P931XZWWRE7PN4',NULL,'{"item_id":"in-01MAQKWX356RGSXET80441NM0Y","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(33,1.79823643681734919542e+09,'member.state','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWWN022P931XZWWRE7PN4','tk-01MAQKWRBHP70JYFBZG07DKQM8','{"name":"worker-2","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(34,1.79823643686640405651e+09,'assignment.started','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWWN022P931XZWWRE7PN4','tk-01MAQKWRBHP70JYFBZG07DKQM8','{"assignment_id":"as-01MAQKWWN022P931XZWWRE7PN5","state":"working"}');
INSERT INTO "events" VALUES(35,1.79823643740592145918e+09,'assignment.created','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWYWV1XT5XSRQWTXJV7R3','tk-01MAQKWRC9MW707ZNH6CPM7JCA','{"assignment_id":"as-01MAQKWYWV1XT5XSRQWTXJV7R4","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(36,1.7982364374503312111e+09,'task.claimed','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWYWV1XT5XSRQWTXJV7R3','tk-01MAQKWRC9MW707ZNH6CPM7JCA','{"number":3,"state":"in_progress","caller":"operator","assignment_id":"as-01MAQKWYWV1XT5XSRQWTXJV7R4"}');
INSERT INTO "events" VALUES(37,1.79823643746534776689e+09,'member.created','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWYWV1XT5XSRQWTXJV7R3','tk-01MAQKWRC9MW707ZNH6CPM7JCA','{"name":"worker-3","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(38,1.79823643771612739564e+09,'worktree.created',NULL,'mb-01MAQKWYWV1XT5XSRQWTXJV7R3',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-3-a6aa3a","branch":"rostra/worker-3"}');
INSERT INTO "events" VALUES(39,1.79823643784559559829e+09,'prompt.waiting','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWYWV1XT5XSRQWTXJV7R3',NULL,'{"item_id":"in-01MAQKWZAM3MMTDZ7XJT9N5M9C","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(40,1.79823643869022846224e+09,'member.state','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWYWV1XT5XSRQWTXJV7R3','tk-01MAQKWRC9MW707ZNH6CPM7JCA','{"name":"worker-3","state":"unknown","was":"starting"}');
INSERT INTO "events" VALUES(41,1.79823643907678341869e+09,'member.state','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWYWV1XT5XSRQWTXJV7R3','tk-01MAQKWRC9MW707ZNH6CPM7JCA','{"name":"worker-3","state":"idle","was":"unknown"}');
INSERT INTO "events" VALUES(42,1.79823643912713265419e+09,'assignment.started','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWYWV1XT5XSRQWTXJV7R3','tk-01MAQKWRC9MW707ZNH6CPM7JCA','{"assignment_id":"as-01MAQKWYWV1XT5XSRQWTXJV7R4","state":"working"}');
INSERT INTO "events" VALUES(43,1.79823643980075621607e+09,'assignment.submitted','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWWN022P931XZWWRE7PN4','tk-01MAQKWRBHP70JYFBZG07DKQM8','{"assignment_id":"as-01MAQKWWN022P931XZWWRE7PN5","state":"submitted","result":"b3746f400ec353dbb9793ac230b429376e398fde"}');
INSERT INTO "events" VALUES(44,1.7982364398013944626e+09,'task.submitted','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWWN022P931XZWWRE7PN4','tk-01MAQKWRBHP70JYFBZG07DKQM8','{"number":2,"state":"submitted","caller":"mb-01MAQKWWN022P931XZWWRE7PN4","assignment_id":"as-01MAQKWWN022P931XZWWRE7PN5"}');
INSERT INTO "events" VALUES(45,1.79823643980190849304e+09,'mail.sent','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',NULL,NULL,'{"sender":"worker-2","recipient":"operator"}');
INSERT INTO "events" VALUES(46,1.79823644061084437365e+09,'workspace.conflict','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',NULL,'tk-01MAQKWRBHP70JYFBZG07DKQM8','{"one":"worker-2","other":"worker-3","paths":["price.py"]}');
INSERT INTO "events" VALUES(47,1.7982364407694971561e+09,'member.created',NULL,'mb-01MAQKX24MGGZEMNR00P8Z979H',NULL,'{"name":"ada","backend":"standin","role":null}');
INSERT INTO "events" VALUES(48,1.79823644133144640916e+09,'member.state',NULL,'mb-01MAQKX24MGGZEMNR00P8Z979H',NULL,'{"name":"ada","state":"unknown","was":"starting"}');
INSERT INTO "events" VALUES(49,1.79823644165039920805e+09,'member.state',NULL,'mb-01MAQKX24MGGZEMNR00P8Z979H',NULL,'{"name":"ada","state":"idle","was":"unknown"}');
INSERT INTO "events" VALUES(50,1.79823644202433323858e+09,'prompt.waiting',NULL,'mb-01MAQKX24MGGZEMNR00P8Z979H',NULL,'{"item_id":"in-01MAQKX3D7JXAB8G1VHR8S87N0","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(51,1.79823644224501419074e+09,'prompt.typing',NULL,'mb-01MAQKX24MGGZEMNR00P8Z979H',NULL,'{"item_id":"in-01MAQKX3D7JXAB8G1VHR8S87N0","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(52,1.79823644246117448804e+09,'prompt.sent',NULL,'mb-01MAQKX24MGGZEMNR00P8Z979H',NULL,'{"item_id":"in-01MAQKX3D7JXAB8G1VHR8S87N0","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(53,1.79823644269376897815e+09,'member.state',NULL,'mb-01MAQKX24MGGZEMNR00P8Z979H',NULL,'{"name":"ada","state":"waiting","was":"idle"}');
INSERT INTO "events" VALUES(54,1.79823644293620681761e+09,'prompt.typing','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWWN022P931XZWWRE7PN4',NULL,'{"item_id":"in-01MAQKWX356RGSXET80441NM0Y","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(55,1.79823644309089016911e+09,'prompt.sent','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWWN022P931XZWWRE7PN4',NULL,'{"item_id":"in-01MAQKWX356RGSXET80441NM0Y","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(56,1.79823644331754779811e+09,'prompt.typing','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWYWV1XT5XSRQWTXJV7R3',NULL,'{"item_id":"in-01MAQKWZAM3MMTDZ7XJT9N5M9C","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(57,1.79823644343733859063e+09,'prompt.sent','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWYWV1XT5XSRQWTXJV7R3',NULL,'{"item_id":"in-01MAQKWZAM3MMTDZ7XJT9N5M9C","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(58,1.79823644366373753544e+09,'prompt.waiting',NULL,'mb-01MAQKX24MGGZEMNR00P8Z979H',NULL,'{"item_id":"in-01MAQKX50E4C9RA4VFY20P6ZDA","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(59,1.79823644404394292835e+09,'mail.sent','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKX24MGGZEMNR00P8Z979H',NULL,'{"sender":"operator","recipient":"ada"}');
INSERT INTO "events" VALUES(60,1.79823644405082321172e+09,'prompt.waiting',NULL,'mb-01MAQKX24MGGZEMNR00P8Z979H',NULL,'{"item_id":"in-01MAQKX5CJA9SXJGR3ZXY73AN1","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(61,1.79823644439717531201e+09,'drive.driving','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',NULL,NULL,'{}');
INSERT INTO "events" VALUES(62,1.79823644464731073385e+09,'run.stopping','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',NULL,NULL,'{}');
INSERT INTO "events" VALUES(63,1.79823644500447869299e+09,'member.state','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWWN022P931XZWWRE7PN4','tk-01MAQKWRBHP70JYFBZG07DKQM8','{"name":"worker-2","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(64,1.7982364450633161068e+09,'member.state','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWYWV1XT5XSRQWTXJV7R3','tk-01MAQKWRC9MW707ZNH6CPM7JCA','{"name":"worker-3","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(65,1.79823644508911418922e+09,'member.state',NULL,'mb-01MAQKX24MGGZEMNR00P8Z979H',NULL,'{"name":"ada","state":"exited","was":"waiting"}');
INSERT INTO "events" VALUES(66,1.7982364450968520641e+09,'run.stopped','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',NULL,NULL,'{}');
INSERT INTO "events" VALUES(67,1.79823644514868116383e+09,'drive.attempt','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',NULL,'tk-01MAQKWRC9MW707ZNH6CPM7JCA','{"cause":"idle","attempt":1}');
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
INSERT INTO "hosts" VALUES('box','me@box.invalid','rostra',NULL,NULL,1.79823644511871647833e+09,NULL,'[{"id":"mb-01MAQKX24MGGZEMNR00P8Z979H","name":"ada","backend":"standin","origin":"spawned","state":"waiting","state_since":1798236442.6936796,"reason":"a dialog is open","freshness":"CACHED","pane_id":"%2","session_id":null,"project":"/srv/shop","cwd":"/srv/shop","branch":"main","account":null,"role":null,"task_id":null,"permissions":"workspace-write","host":null,"cpu_pct":3.2,"memory_bytes":11685888,"tokens":null,"context_pct":null,"limited_until":null,"dialog_id":"dg-cfdddacd5a","exit_code":null,"unseen":false,"queued":2,"held_because":"dialog_open"}]');
CREATE TABLE integrations (
    id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    assignment_id TEXT NOT NULL,
    task_id TEXT NOT NULL,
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
    finished_at REAL
);
INSERT INTO "integrations" VALUES('ig-01MAQKWTM4K4RPTDGWB3WWNDC6','/srv/shop','as-01MAQKWRNA3NV4HS6GRFNMK1ZA','tk-01MAQKWR9V2752Z2848QZ0PVNT','op-01MAQKWTK2ZD1ZY7RHS4GYM2GK','a37baec25f996a42ea0c683744882a322475b372','main','rebase',1.79823643302856349943e+09,'done','12ffe5468b29ab672cc8dcd3182981abff03413e','a37baec25f996a42ea0c683744882a322475b372','/srv/shop',1,'integrated',NULL,'["cart.py"]','checked
',1.79823643393466115003e+09);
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
INSERT INTO "items" VALUES('in-01MAQKWRWZXM060KS20905V0VM','mb-01MAQKWRNA3NV4HS6GRFNMK1Z9','prompt','You are worker-1, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-1-6bdq2r. Do not commit, merge or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back. If you need a decision, `send` a message to `lead`.

Task 1 (tk-01MAQKWR9V2752Z2848QZ0PVNT): Add the cart

Add the cart.
It''s ''quoted'', and has tests.',1.7982364312637295723e+09,NULL,NULL,'op-01MAQKWRGQMAH21P6V9ASZHSG5','operator','waiting','queued_not_sent','not_running',NULL,NULL,'0','{"home":"/srv/accounts/work","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-3-a6aa3a","session_id":"5e55","folder":null}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAQKWX356RGSXET80441NM0Y','mb-01MAQKWWN022P931XZWWRE7PN4','prompt','You are worker-2, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-2-5zqc8r. Do not commit, merge or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back. If you need a decision, `send` a message to `lead`.

Task 2 (tk-01MAQKWRBHP70JYFBZG07DKQM8): Price in €

Price in €.
It''s ''quoted'', and has tests.',1.79823643555723595619e+09,NULL,NULL,'op-01MAQKWWD1QPHKPB8X2SD3H0ZV','operator','sent','submitted_exact_tab',NULL,NULL,1.79823644309044790266e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-2-5zqc8r","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MAQKWWN022P931XZWWRE7PN4"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAQKWZAM3MMTDZ7XJT9N5M9C','mb-01MAQKWYWV1XT5XSRQWTXJV7R3','prompt','You are worker-3, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-3-a6aa3a. Do not commit, merge or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back. If you need a decision, `send` a message to `lead`.

Task 3 (tk-01MAQKWRC9MW707ZNH6CPM7JCA): Round the total

Round the total.
It''s ''quoted'', and has tests.',1.7982364378447966576e+09,NULL,NULL,'op-01MAQKWYK13N4ZTV9YDVFVWFQB','operator','sent','submitted_exact_tab',NULL,NULL,1.79823644343696069716e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-3-a6aa3a","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MAQKWYWV1XT5XSRQWTXJV7R3"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAQKX3D7JXAB8G1VHR8S87N0','mb-01MAQKX24MGGZEMNR00P8Z979H','prompt','LAB:ask=make',1.79823644202390027046e+09,1.79832284202390027053e+09,NULL,'op-01MAQKX358MXWE1DSBGJRQ1XY6','operator','sent','submitted_exact_tab',NULL,NULL,1.79823644246071553225e+09,NULL,'{"home":"/srv/home","cwd":"/srv/shop","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MAQKX24MGGZEMNR00P8Z979H"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAQKX50E4C9RA4VFY20P6ZDA','mb-01MAQKX24MGGZEMNR00P8Z979H','prompt','Then tidy up.',1.79823644366250443458e+09,1.79832284366250443451e+09,NULL,'op-01MAQKX4V9KNMMPAX8A4N88R1C','operator','waiting','queued_not_sent','dialog_open',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAQKX5CJA9SXJGR3ZXY73AN1','mb-01MAQKX24MGGZEMNR00P8Z979H','notice','Rostra: you have new mail. Read it with the rostra `inbox` tool (or `rostra inbox`), then `inbox_ack` it.',1.79823644405041694642e+09,NULL,'rostra:mail','op-01MAQKX57NMG36PCMHMS3P5DNT','operator','waiting','queued_not_sent',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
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
);
INSERT INTO "mail" VALUES(1,1.79823643287065577508e+09,'rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWRNA3NV4HS6GRFNMK1Z9','worker-1','operator','worker-1 finished task 1 (tk-01MAQKWR9V2752Z2848QZ0PVNT, assignment as-01MAQKWRNA3NV4HS6GRFNMK1ZA): Add the cart
Next: `workspace integrate` the assignment as-01MAQKWRNA3NV4HS6GRFNMK1ZA and `task close` 1, or `task reopen` it.

All done.','op-01MAQKWT8SGA7QF588NJVY1F0F','acknowledged');
INSERT INTO "mail" VALUES(2,1.79823643980178689955e+09,'rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWWN022P931XZWWRE7PN4','worker-2','operator','worker-2 finished task 2 (tk-01MAQKWRBHP70JYFBZG07DKQM8, assignment as-01MAQKWWN022P931XZWWRE7PN5): Price in €
Next: `workspace integrate` the assignment as-01MAQKWWN022P931XZWWRE7PN5 and `task close` 2, or `task reopen` it.

All done.','op-01MAQKX15PM2SVJRW5WXY66FEW','read');
INSERT INTO "mail" VALUES(3,1.79823644404374170303e+09,'rn-01MAQKWR9KKJ4C1PN3XXTV35PR','operator','operator','mb-01MAQKX24MGGZEMNR00P8Z979H','The schema has landed.','op-01MAQKX57NMG36PCMHMS3P5DNT','announced');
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
);
INSERT INTO "members" VALUES('mb-01MAQKWRNA3NV4HS6GRFNMK1Z9','worker-1','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-1-6bdq2r','/srv/home',0.0,1.7982364310186808109e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20000"}','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','worker','tk-01MAQKWR9V2752Z2848QZ0PVNT',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','35-1798236431','%0',36,43,584832,1,-15,1.79823643437592744828e+09,'exited',1.79823643445094919204e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,NULL,NULL,1.79823643445094919204e+09,NULL);
INSERT INTO "members" VALUES('mb-01MAQKWWN022P931XZWWRE7PN4','worker-2','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-2-5zqc8r','/srv/home',0.0,1798236435.10422,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20010"}','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','worker','tk-01MAQKWRBHP70JYFBZG07DKQM8',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','133-1798236435','%0',134,141,585276,1,-15,1.79823644496913838388e+09,'exited',1.79823644500425648684e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'rostra/worker-2',NULL,1.79823644500425648684e+09,NULL);
INSERT INTO "members" VALUES('mb-01MAQKWYWV1XT5XSRQWTXJV7R3','worker-3','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-3-a6aa3a','/srv/home',0.0,1.79823643740322065354e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20020"}','rn-01MAQKWR9KKJ4C1PN3XXTV35PR','worker','tk-01MAQKWRC9MW707ZNH6CPM7JCA',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','133-1798236435','%1',164,173,585502,1,-15,1.79823644501925754548e+09,'exited',1.79823644505538320537e+09,'stopped','unknown','not_running','{"question":"Allow make?","options":["Yes","No"],"selected":null}',NULL,NULL,0,0,0,'rostra/worker-3','{"tokens":1200,"context_pct":0.6,"quota":{"windows":[{"minutes":300,"used_pct":42.5,"resets_at":1798240045.1187165}],"at":1798236445.1187165},"cursor":null}',1.79823644505538320537e+09,'{"at":1798236445.1187165,"cpu_seconds":1.5,"cpu_pct":2.0,"memory_bytes":1048576}');
INSERT INTO "members" VALUES('mb-01MAQKX24MGGZEMNR00P8Z979H','ada','standin','spawned','/srv/shop','/srv/shop','/srv/home',0.0,1.79823644072436308861e+09,1,'workspace-write',NULL,'{}',NULL,NULL,NULL,NULL,'[]',NULL,0,1,'/srv/tmp/tmux-0/default','133-1798236435','%2',233,240,585777,1,-15,1.79823644506700181964e+09,'exited',1.79823644508893609045e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'main',NULL,1.79823644508893609045e+09,NULL);
CREATE TABLE notified (
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    since REAL NOT NULL,
    PRIMARY KEY (subject, kind, detail)
);
INSERT INTO "notified" VALUES('mb-01MAQKX24MGGZEMNR00P8Z979H','waiting','dg-cfdddacd5a',1.79823644269367957119e+09);
CREATE TABLE quota_samples (
    backend TEXT NOT NULL,
    home TEXT NOT NULL,
    at REAL NOT NULL,
    windows TEXT NOT NULL,
    limited INTEGER NOT NULL,
    limited_until REAL,
    PRIMARY KEY (backend, home, limited, at)
);
INSERT INTO "quota_samples" VALUES('claude','/srv/accounts/work',1.79823644511871647833e+09,'[{"minutes":300,"used_pct":42.5,"resets_at":1798240045.1187165}]',0,NULL);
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
INSERT INTO "receipts" VALUES(1,'op-01MAQKWQ8FWGXG53D419WPJGQR',1.79823642959542274481e+09,'config trust','operator','rostra config trust --execute','e446b4ef9afa94b9ecaf18ee32e321edae3740093b17f6760308514534e88df8','done',0,'{"schema":"rostra.config-trust.v1","status":"ok","reason_code":"workspace_trusted","next_action":"none","message":"Trusted [workspace] in /srv/shop/rostra.toml. `setup` and `validate` run as you, and `validate` runs what agents wrote, outside their sandbox.","file":"/srv/shop/rostra.toml","digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117","trusted":true,"text":"[workspace]\nvalidate = \"echo checked\"","operation_id":"op-01MAQKWQ8FWGXG53D419WPJGQR"}');
INSERT INTO "receipts" VALUES(2,'op-01MAQKWQV1N1SVQZJKFQE37EX3',1.7982364301850731373e+09,'auth save','operator','rostra auth save personal --home ''<home>'' --execute','19e66dbfbf3201676504d9740435c82d6eccf577e73c60f7d13d7a2a82ee9b7a','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved personal. Choose it with `rostra auth use personal --coding-agent claude -x`.","backend":"claude","label":"personal","logged_in":true,"operation_id":"op-01MAQKWQV1N1SVQZJKFQE37EX3"}');
INSERT INTO "receipts" VALUES(3,'op-01MAQKWR2SZH8T8M13MW3QWXW0',1.79823643042547607426e+09,'auth use','operator','rostra auth use personal --execute','3f4ded989fa8042e13904a68a9d0f16d3517d957a0639b93619e0a3b86648839','done',0,'{"schema":"rostra.auth-use.v1","status":"ok","reason_code":"account_selected","next_action":"none","message":"New launches of claude use personal (capacity unknown).","backend":"claude","selected":"personal","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"default","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"operation_id":"op-01MAQKWR2SZH8T8M13MW3QWXW0"}');
INSERT INTO "receipts" VALUES(4,'op-01MAQKWR64M5ZB11HKD29K29EB',1.79823643053965020175e+09,'auth save','operator','rostra auth save work --home ''<home>'' --execute','a1018073a250df2555cf2fa4958718e9795b7b1eb33308c150a095665f3d8a47','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved work. Choose it with `rostra auth use work --coding-agent claude -x`.","backend":"claude","label":"work","logged_in":true,"operation_id":"op-01MAQKWR64M5ZB11HKD29K29EB"}');
INSERT INTO "receipts" VALUES(5,'op-01MAQKWR7APBT3T7ECTRR6AEY6',1.79823643057074475286e+09,'auth use','operator','rostra auth use work --execute','7c2147bb37fc3f9f8224d681a43d2872e4a78d6f91bd886f43aea107ae41a4d7','done',0,'{"schema":"rostra.auth-use.v1","status":"ok","reason_code":"account_selected","next_action":"none","message":"New launches of claude use work (capacity unknown).","backend":"claude","selected":"work","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"personal","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"operation_id":"op-01MAQKWR7APBT3T7ECTRR6AEY6"}');
INSERT INTO "receipts" VALUES(6,'op-01MAQKWR9869M3NT9GHA2F9671',1.7982364306328811645e+09,'task create','operator','rostra task create ''Add the cart'' --description ''<description>'' --group Shop --execute','1e76c0272679b5c4d1f9e7dcb6e82fc4f7c890db1eb41eeccf9a9dbf9795e815','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 1 (tk-01MAQKWR9V2752Z2848QZ0PVNT).","task_id":"tk-01MAQKWR9V2752Z2848QZ0PVNT","number":1,"state":"open","run_id":"rn-01MAQKWR9KKJ4C1PN3XXTV35PR","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAQKWR9869M3NT9GHA2F9671"}');
INSERT INTO "receipts" VALUES(7,'op-01MAQKWRBCRAGFCB5X1T88SMAG',1.79823643070076489452e+09,'task create','operator','rostra task create ''Price in €'' --description ''<description>'' --group Shop --execute','9da9accb2c00d18b42af4a40437d6376a2479575a9d52bee883a69df9c8ca6d2','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 2 (tk-01MAQKWRBHP70JYFBZG07DKQM8).","task_id":"tk-01MAQKWRBHP70JYFBZG07DKQM8","number":2,"state":"open","run_id":"rn-01MAQKWR9KKJ4C1PN3XXTV35PR","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAQKWRBCRAGFCB5X1T88SMAG"}');
INSERT INTO "receipts" VALUES(8,'op-01MAQKWRBZRSND7KKEJFTZ5190',1.79823643072080588335e+09,'task create','operator','rostra task create ''Round the total'' --description ''<description>'' --group Shop --execute','13462443470ac30c2e00cf676f279e3b9de0dcc0691228ead025217b1fc40f19','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 3 (tk-01MAQKWRC9MW707ZNH6CPM7JCA).","task_id":"tk-01MAQKWRC9MW707ZNH6CPM7JCA","number":3,"state":"open","run_id":"rn-01MAQKWR9KKJ4C1PN3XXTV35PR","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAQKWRBZRSND7KKEJFTZ5190"}');
INSERT INTO "receipts" VALUES(9,'op-01MAQKWRD88Z6RMTJDA65QE5NA',1.79823643076092743874e+09,'task create','operator','rostra task create ''Drop the fax'' --description ''<description>'' --group Shop --execute','c7c87c3bf813faaf54cf7590756b77d9295d53e7448dad2f13fa2318c476d0b6','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 4 (tk-01MAQKWRDGJTAK3M5CBJSHKEAK).","task_id":"tk-01MAQKWRDGJTAK3M5CBJSHKEAK","number":4,"state":"open","run_id":"rn-01MAQKWR9KKJ4C1PN3XXTV35PR","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAQKWRD88Z6RMTJDA65QE5NA"}');
INSERT INTO "receipts" VALUES(10,'op-01MAQKWREBX5H2EJ9SMBP5XWB0',1.79823643079580187801e+09,'task create','operator','rostra task create ''Ship it'' --after 2 --after 3 --execute','82f160b4b8d93ab759ff8dc9e5edcaa2af2d48c1065bf14d1ecedb4422a80b81','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 5 (tk-01MAQKWRETKPJ1SBM6AQT4GD8N). It waits for 2 tasks.","task_id":"tk-01MAQKWRETKPJ1SBM6AQT4GD8N","number":5,"state":"open","run_id":"rn-01MAQKWR9KKJ4C1PN3XXTV35PR","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAQKWREBX5H2EJ9SMBP5XWB0"}');
INSERT INTO "receipts" VALUES(11,'op-01MAQKWRFM6AQ4NMV5VWTF2ZMZ',1.79823643083692216878e+09,'task cancel','operator','rostra task cancel 4 --reason ''No one has one.'' --execute','e5cd44897995587be2acd796e1492469c2b52eea3c6fb51dea27604bd134919c','done',0,'{"schema":"rostra.task-cancel.v1","status":"ok","reason_code":"task_canceled","next_action":"none","message":"Canceled task 4.","task_id":"tk-01MAQKWRDGJTAK3M5CBJSHKEAK","number":4,"state":"canceled","run_id":"rn-01MAQKWR9KKJ4C1PN3XXTV35PR","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAQKWRFM6AQ4NMV5VWTF2ZMZ"}');
INSERT INTO "receipts" VALUES(12,'op-01MAQKWRGQMAH21P6V9ASZHSG5',1.79823643087185811991e+09,'spawn','operator','rostra spawn worker --task 1 --coding-agent standin --execute','cc422c823ebfcff7d6d61fecae29fcffda33abdd0841f1d9c6535d12c931a54c','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-1 on task 1 in pane %0. It is idle.","member":"worker-1","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MAQKWR9V2752Z2848QZ0PVNT","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-1-6bdq2r","branch":"rostra/worker-1","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MAQKWR9KKJ4C1PN3XXTV35PR","assignment_id":"as-01MAQKWRNA3NV4HS6GRFNMK1ZA","member_id":"mb-01MAQKWRNA3NV4HS6GRFNMK1Z9","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MAQKWRGQMAH21P6V9ASZHSG5"}');
INSERT INTO "receipts" VALUES(13,'op-01MAQKWSV3B0GW10N2TZVVYXS3',1.79823643222788476939e+09,'workspace commit','mb-01MAQKWRNA3NV4HS6GRFNMK1Z9','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as a37baec25f99.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-1-6bdq2r","files":["cart.py"],"commit":"a37baec25f996a42ea0c683744882a322475b372","committed":true,"operation_id":"op-01MAQKWSV3B0GW10N2TZVVYXS3"}');
INSERT INTO "receipts" VALUES(14,'op-01MAQKWT8SGA7QF588NJVY1F0F',1.79823643266537380215e+09,'finish','mb-01MAQKWRNA3NV4HS6GRFNMK1Z9','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 1 is submitted. There is nothing more to do.","task_id":"tk-01MAQKWR9V2752Z2848QZ0PVNT","number":1,"state":"submitted","run_id":"rn-01MAQKWR9KKJ4C1PN3XXTV35PR","assignment_id":"as-01MAQKWRNA3NV4HS6GRFNMK1ZA","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-1-6bdq2r","result":"a37baec25f996a42ea0c683744882a322475b372","operation_id":"op-01MAQKWT8SGA7QF588NJVY1F0F"}');
INSERT INTO "receipts" VALUES(15,'op-01MAQKWTK2ZD1ZY7RHS4GYM2GK',1.79823643299505329124e+09,'workspace integrate','operator','rostra workspace integrate --assignment as-01MAQKWRNA3NV4HS6GRFNMK1ZA --execute','69831c9aba250e71d1054994671b4170fa5bd01ca56287650c028266d81842d1','done',0,'{"schema":"rostra.workspace-integrate.v1","status":"ok","reason_code":"integrated","next_action":"close_task","message":"Landed 1 file on main, now at a37baec25f99. `validate` passed.","assignment_id":"as-01MAQKWRNA3NV4HS6GRFNMK1ZA","task_id":"tk-01MAQKWR9V2752Z2848QZ0PVNT","target_branch":"main","result":"a37baec25f996a42ea0c683744882a322475b372","strategy":"rebase","integration_id":"ig-01MAQKWTM4K4RPTDGWB3WWNDC6","before":"12ffe5468b29ab672cc8dcd3182981abff03413e","commit":"a37baec25f996a42ea0c683744882a322475b372","files":["cart.py"],"validated":true,"target_mutated":true,"operation_id":"op-01MAQKWTK2ZD1ZY7RHS4GYM2GK"}');
INSERT INTO "receipts" VALUES(16,'op-01MAQKWVJYSZ30DAHSCD3BZ1YV',1.79823643401493716243e+09,'task close','operator','rostra task close 1 --summary ''The cart is in.'' --execute','f78acd9ebe22565dd704e80a70d54496568eff19ca9f70f0494ef6bbc6490582','done',0,'{"schema":"rostra.task-close.v1","status":"ok","reason_code":"task_closed","next_action":"none","message":"Closed task 1.","task_id":"tk-01MAQKWR9V2752Z2848QZ0PVNT","number":1,"state":"closed","run_id":"rn-01MAQKWR9KKJ4C1PN3XXTV35PR","assignment_id":"as-01MAQKWRNA3NV4HS6GRFNMK1ZA","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-1-6bdq2r","result":"a37baec25f996a42ea0c683744882a322475b372","operation_id":"op-01MAQKWVJYSZ30DAHSCD3BZ1YV"}');
INSERT INTO "receipts" VALUES(17,'op-01MAQKWWD1QPHKPB8X2SD3H0ZV',1.79823643487951922419e+09,'spawn','operator','rostra spawn worker --task 2 --coding-agent standin --execute','47da87f405abeeff4969e361996ddfd1b9280260f414bda7f064ed25cebd3163','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-2 on task 2 in pane %0. It is idle.","member":"worker-2","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MAQKWRBHP70JYFBZG07DKQM8","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-2-5zqc8r","branch":"rostra/worker-2","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MAQKWR9KKJ4C1PN3XXTV35PR","assignment_id":"as-01MAQKWWN022P931XZWWRE7PN5","member_id":"mb-01MAQKWWN022P931XZWWRE7PN4","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MAQKWWD1QPHKPB8X2SD3H0ZV"}');
INSERT INTO "receipts" VALUES(18,'op-01MAQKWYK13N4ZTV9YDVFVWFQB',1.79823643709059262279e+09,'spawn','operator','rostra spawn worker --task 3 --coding-agent standin --execute','1248826760d5339e9689b86ec7e68ae220fe608412df40b2528d8db8a1c00c16','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-3 on task 3 in pane %1. It is idle.","member":"worker-3","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MAQKWRC9MW707ZNH6CPM7JCA","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-3-a6aa3a","branch":"rostra/worker-3","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MAQKWR9KKJ4C1PN3XXTV35PR","assignment_id":"as-01MAQKWYWV1XT5XSRQWTXJV7R4","member_id":"mb-01MAQKWYWV1XT5XSRQWTXJV7R3","state":"idle","pane_id":"%1","session_mutated":true,"operation_id":"op-01MAQKWYK13N4ZTV9YDVFVWFQB"}');
INSERT INTO "receipts" VALUES(19,'op-01MAQKX0PQNDR8A00E1KBM13MY',1.79823643925624322885e+09,'workspace commit','mb-01MAQKWWN022P931XZWWRE7PN4','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as b3746f400ec3.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-2-5zqc8r","files":["price.py"],"commit":"b3746f400ec353dbb9793ac230b429376e398fde","committed":true,"operation_id":"op-01MAQKX0PQNDR8A00E1KBM13MY"}');
INSERT INTO "receipts" VALUES(20,'op-01MAQKX15PM2SVJRW5WXY66FEW',1.79823643973546719548e+09,'finish','mb-01MAQKWWN022P931XZWWRE7PN4','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 2 is submitted. There is nothing more to do.","task_id":"tk-01MAQKWRBHP70JYFBZG07DKQM8","number":2,"state":"submitted","run_id":"rn-01MAQKWR9KKJ4C1PN3XXTV35PR","assignment_id":"as-01MAQKWWN022P931XZWWRE7PN5","member":"worker-2","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-2-5zqc8r","result":"b3746f400ec353dbb9793ac230b429376e398fde","operation_id":"op-01MAQKX15PM2SVJRW5WXY66FEW"}');
INSERT INTO "receipts" VALUES(21,'op-01MAQKX23RV7E5A8AA3GG26FNX',1.79823644069721722601e+09,'member create','operator','rostra member create ada --coding-agent standin --execute','9199513aa997b7b98af12fabd5f080ddf116cdb683b09a33780f69a2f8f739f6','done',0,'{"schema":"rostra.member-create.v1","status":"ok","reason_code":"member_created","next_action":"observe_target","message":"Started ada in pane %2. It is idle.","name":"ada","backend":"standin","cwd":"/srv/shop","argv":["python3","-IS","/srv/agent.py"],"permissions":"workspace-write","enforced_by":"nothing: Rostra cannot limit this agent","account":null,"worktree":null,"branch":null,"member_id":"mb-01MAQKX24MGGZEMNR00P8Z979H","state":"idle","pane_id":"%2","session_id":null,"item_id":null,"session_mutated":true,"operation_id":"op-01MAQKX23RV7E5A8AA3GG26FNX"}');
INSERT INTO "receipts" VALUES(22,'op-01MAQKX358MXWE1DSBGJRQ1XY6',1.79823644176882028577e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','16d021a6ddadddb1da6e14c2c93f0d7d7781af85f49fbfa6e1be4dcc8103299e','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"handoff_delivered_to_idle_tab","next_action":"observe_target","message":"The prompt was submitted to ada.","target":"ada","member_id":"mb-01MAQKX24MGGZEMNR00P8Z979H","session_id":null,"item_id":"in-01MAQKX3D7JXAB8G1VHR8S87N0","route":"tmux_idle","delivery_state":"submitted_exact_tab","held_because":null,"session_mutated":true,"prompt_delivered":false,"operation_id":"op-01MAQKX358MXWE1DSBGJRQ1XY6"}');
INSERT INTO "receipts" VALUES(23,'op-01MAQKX4V9KNMMPAX8A4N88R1C',1.79823644349770975117e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','3f092c29330f083a7b10b9e330edf58f9afdff1ae6be76573866adf2374a6bea','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"busy_target_queued","next_action":"none","message":"Queued for ada, because a dialog waits for a person. It goes out by itself when the way is clear.","target":"ada","member_id":"mb-01MAQKX24MGGZEMNR00P8Z979H","session_id":null,"item_id":"in-01MAQKX50E4C9RA4VFY20P6ZDA","route":"inbox_queue","delivery_state":"queued_not_sent","held_because":"dialog_open","session_mutated":false,"prompt_delivered":false,"operation_id":"op-01MAQKX4V9KNMMPAX8A4N88R1C"}');
INSERT INTO "receipts" VALUES(24,'op-01MAQKX57NMG36PCMHMS3P5DNT',1.79823644389365172382e+09,'send','operator','rostra send ada ''<message>'' --execute','be856fdb454d044e8aef60f50f2d0bf670a942c8e98252b75f0a3738f37aeb6e','done',0,'{"schema":"rostra.send.v1","status":"ok","reason_code":"message_stored","next_action":"none","message":"Stored for ada.","target":"ada","member_id":"mb-01MAQKX24MGGZEMNR00P8Z979H","cursor":3,"operation_id":"op-01MAQKX57NMG36PCMHMS3P5DNT"}');
INSERT INTO "receipts" VALUES(25,'op-01MAQKX5GTH798K715ZTXP4SYW',1.79823644419090652472e+09,'inbox ack','operator','rostra inbox ack 1 --execute','e9abf7cb8abf0c77e1e24df54d4170dd2034aa709240e45e9fef6760e014e0b0','done',0,'{"schema":"rostra.inbox-ack.v1","status":"ok","reason_code":"mail_acknowledged","next_action":"none","message":"Acknowledged 1 message.","cursor":1,"acknowledged":1,"operation_id":"op-01MAQKX5GTH798K715ZTXP4SYW"}');
INSERT INTO "receipts" VALUES(26,'op-01MAQKX5JXPYJN332NQJ3Q46JX',1.79823644426644778252e+09,'task close','operator','rostra task close 5 --summary ''Too early.'' --execute','d3b466eb485bec425d7aa25252c0f73425aff199084d005b03f2e6fabf88b4dd','refused',5,'{"schema":"rostra.task-close.v1","status":"blocked","reason_code":"wrong_task_state","next_action":"inspect_task","message":"Task 5 is open, not submitted. Only a submitted task can be closed; see also `rostra task cancel`.","task_id":"tk-01MAQKWRETKPJ1SBM6AQT4GD8N","state":"open","operation_id":"op-01MAQKX5JXPYJN332NQJ3Q46JX"}');
INSERT INTO "receipts" VALUES(27,'op-01MAQKX5MZ4Q1S3979395D2D7A',1.79823644432048916812e+09,'run drive','operator','rostra run drive --coding-agent standin --execute','a138c1bf81392ae574b80504a3dd62d02472aa19d8af1407f5d86577b8833858','done',0,'{"schema":"rostra.run-drive.v1","status":"ok","reason_code":"drive_started","next_action":"observe_run","message":"The autopilot is on, with 3 unfinished tasks. Watch it in `rostra map`.","run_id":"rn-01MAQKWR9KKJ4C1PN3XXTV35PR","state":"driving","since":1798236444.3584876,"summary":"1 of 4 tasks closed","coding_agent":"standin","counts":{"open":1,"in_progress":1,"submitted":1,"closed":1,"canceled":1},"parked":[],"obstacles":[],"operation_id":"op-01MAQKX5MZ4Q1S3979395D2D7A"}');
INSERT INTO "receipts" VALUES(28,'op-01MAQKX5TH1X8ZB10HRDRK0D44',1.7982364445166985989e+09,'stop','operator','rostra stop --execute','ced5936fd217c0d10b4452ae8f62f6498d937f6ae5f4cd11625f5429626e9e3c','done',0,'{"schema":"rostra.stop.v1","status":"ok","reason_code":"run_stopped","next_action":"none","message":"Stopped 3 members. Go on later with `rostra run recover rn-01MAQKWR9KKJ4C1PN3XXTV35PR --reason TEXT -x`.","run_id":"rn-01MAQKWR9KKJ4C1PN3XXTV35PR","state":"stopped","stopped":["worker-2","worker-3","ada"],"session_mutated":true,"operation_id":"op-01MAQKX5TH1X8ZB10HRDRK0D44"}');
CREATE TABLE run_projects (
    run_id TEXT NOT NULL,
    alias TEXT NOT NULL,
    root TEXT NOT NULL,
    target TEXT,
    leased INTEGER NOT NULL,
    PRIMARY KEY (run_id, root),
    UNIQUE (run_id, alias)
);
INSERT INTO "run_projects" VALUES('rn-01MAQKWR9KKJ4C1PN3XXTV35PR','repo','/srv/shop','main',0);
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
INSERT INTO "runs" VALUES('rn-01MAQKWR9KKJ4C1PN3XXTV35PR','/srv/shop','stopped',1.79823643064381480218e+09,1.79823644509264802928e+09,NULL,'{"archetype":null,"limits":{},"without_roles":[]}','58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28','0.1.0 c66dfd07 c51ba48a','{"archetype":null,"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}},"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3},"fingerprint":"58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28"}');
CREATE TABLE setbacks (
    cause TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    evidence TEXT NOT NULL,
    operation_id TEXT NOT NULL,
    counted INTEGER NOT NULL
);
INSERT INTO "setbacks" VALUES('idle:mb-01MAQKWYWV1XT5XSRQWTXJV7R3','tk-01MAQKWRC9MW707ZNH6CPM7JCA','idle',1.79823644514823293687e+09,'It was idle.','op-01MAQKX6EWQM9NZSJGZTX9NYYC',1);
CREATE TABLE snoozes (
    id TEXT PRIMARY KEY,
    until REAL NOT NULL
);
INSERT INTO "snoozes" VALUES('cleanable',1.79824004511871647833e+09);
CREATE TABLE spawns (
    run_id TEXT NOT NULL,
    member_id TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "spawns" VALUES('rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWRNA3NV4HS6GRFNMK1Z9',1.79823643102139258385e+09);
INSERT INTO "spawns" VALUES('rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWWN022P931XZWWRE7PN4',1.79823643518271255497e+09);
INSERT INTO "spawns" VALUES('rn-01MAQKWR9KKJ4C1PN3XXTV35PR','mb-01MAQKWYWV1XT5XSRQWTXJV7R3',1.79823643746470093729e+09);
CREATE TABLE task_edges (
    task_id TEXT NOT NULL,
    after_id TEXT NOT NULL,
    PRIMARY KEY (task_id, after_id)
) WITHOUT ROWID;
INSERT INTO "task_edges" VALUES('tk-01MAQKWRETKPJ1SBM6AQT4GD8N','tk-01MAQKWRBHP70JYFBZG07DKQM8');
INSERT INTO "task_edges" VALUES('tk-01MAQKWRETKPJ1SBM6AQT4GD8N','tk-01MAQKWRC9MW707ZNH6CPM7JCA');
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
INSERT INTO "tasks" VALUES('tk-01MAQKWR9V2752Z2848QZ0PVNT','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',1,NULL,'Add the cart','Shop','/srv/shop','closed',0,0,'as-01MAQKWRNA3NV4HS6GRFNMK1ZA','operator','op-01MAQKWR9869M3NT9GHA2F9671',1.79823643065175700185e+09,1.79823643414805889135e+09,1.79823643414794254302e+09,'The cart is in.',NULL,'Add the cart.
It''s ''quoted'', and has tests.');
INSERT INTO "tasks" VALUES('tk-01MAQKWRBHP70JYFBZG07DKQM8','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',2,NULL,'Price in €','Shop','/srv/shop','submitted',0,0,'as-01MAQKWWN022P931XZWWRE7PN5','operator','op-01MAQKWRBCRAGFCB5X1T88SMAG',1.79823643070554494861e+09,1.79823643980129384994e+09,NULL,NULL,NULL,'Price in €.
It''s ''quoted'', and has tests.');
INSERT INTO "tasks" VALUES('tk-01MAQKWRC9MW707ZNH6CPM7JCA','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',3,NULL,'Round the total','Shop','/srv/shop','in_progress',0,0,'as-01MAQKWYWV1XT5XSRQWTXJV7R4','operator','op-01MAQKWRBZRSND7KKEJFTZ5190',1.79823643072909903524e+09,1.79823643745008516312e+09,NULL,NULL,NULL,'Round the total.
It''s ''quoted'', and has tests.');
INSERT INTO "tasks" VALUES('tk-01MAQKWRDGJTAK3M5CBJSHKEAK','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',4,NULL,'Drop the fax','Shop','/srv/shop','canceled',0,0,NULL,'operator','op-01MAQKWRD88Z6RMTJDA65QE5NA',1.79823643076875567441e+09,1.79823643084408617016e+09,1.79823643084397602085e+09,'No one has one.',NULL,'Drop the fax.
It''s ''quoted'', and has tests.');
INSERT INTO "tasks" VALUES('tk-01MAQKWRETKPJ1SBM6AQT4GD8N','rn-01MAQKWR9KKJ4C1PN3XXTV35PR',5,NULL,'Ship it',NULL,'/srv/shop','open',2,0,NULL,'operator','op-01MAQKWREBX5H2EJ9SMBP5XWB0',1.79823643081057929992e+09,1.79823643081057929992e+09,NULL,NULL,NULL,'');
CREATE TABLE trusted_workspaces (
    project TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "trusted_workspaces" VALUES('/srv/shop','2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117',1.798236430086684227e+09);
CREATE TABLE worktrees (
    id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    name TEXT NOT NULL,
    path TEXT NOT NULL UNIQUE,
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
    judge_at REAL NOT NULL
);
INSERT INTO "worktrees" VALUES('wt-01MAQKWRN2NT7HCGQ68E6BDQ2R','/srv/shop','worker-1','/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-1-6bdq2r','work','rostra/worker-1','12ffe5468b29ab672cc8dcd3182981abff03413e','main',20000,1.79823643101823806757e+09,'mb-01MAQKWRNA3NV4HS6GRFNMK1Z9','ready',1.79823643115316581723e+09,'[]',NULL,'[]',NULL,0.0,0.0);
INSERT INTO "worktrees" VALUES('wt-01MAQKWWMYFPM85EQ1D05ZQC8R','/srv/shop','worker-2','/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-2-5zqc8r','work','rostra/worker-2','a37baec25f996a42ea0c683744882a322475b372','main',20010,1.79823643510361337659e+09,'mb-01MAQKWWN022P931XZWWRE7PN4','ready',1.7982364354350249767e+09,'[]',NULL,'["price.py"]',NULL,0.0,0.0);
INSERT INTO "worktrees" VALUES('wt-01MAQKWYWKZERX917EGSA6AA3A','/srv/shop','worker-3','/srv/home/.local/state/rostra/store-files/worktrees/repo-8212/worker-3-a6aa3a','work','rostra/worker-3','a37baec25f996a42ea0c683744882a322475b372','main',20020,1.79823643740255832666e+09,'mb-01MAQKWYWV1XT5XSRQWTXJV7R3','ready',1.79823643772441720965e+09,'[]',NULL,'["price.py"]',NULL,0.0,0.0);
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
CREATE INDEX worktrees_by_state ON worktrees (state, kind);
CREATE INDEX worktrees_by_member ON worktrees (member_id);
CREATE INDEX integrations_open ON integrations (project) WHERE stage != 'done';
CREATE INDEX integrations_by_assignment ON integrations (assignment_id);
CREATE INDEX integrations_by_task ON integrations (task_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('receipts',28);
INSERT INTO "sqlite_sequence" VALUES('events',67);
INSERT INTO "sqlite_sequence" VALUES('mail',3);
COMMIT;
PRAGMA user_version = 1;
