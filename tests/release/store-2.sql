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
INSERT INTO "account_moves" VALUES('mb-01MAS4VWJKQ023RMSPCS43RR05','personal',1);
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
INSERT INTO "assignments" VALUES('as-01MAS4VTQ19PQ99NB91V3Y15T2','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','tk-01MAS4VTDTRPZSCTXZ1YQBXFZF','mb-01MAS4VTQ19PQ99NB91V3Y15T1','worker-1','worker','work',NULL,NULL,'op-01MAS4VTNH36SYVX78ABGGRSBB','/srv/shop','closed','All done.',NULL,0,0,1,1.79828778057742261881e+09,1.79828778161113405232e+09,'wt-01MAS4VTQ0CDY8EQ1BHW868GHG');
INSERT INTO "assignments" VALUES('as-01MAS4VVVW9Z16PGP54G6V15Q5','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','tk-01MAS4VTETV4XY64QBZ9ZX8TRW','mb-01MAS4VVVW9Z16PGP54G6V15Q4','worker-2','worker','work',NULL,NULL,'op-01MAS4VVVEWKWPX71T9ENTD5D5','/srv/shop','submitted','All done.',NULL,0,0,0,1.79828778175644159315e+09,1.79828778324184703832e+09,'wt-01MAS4VVVVKFR8E93E9Z868AFQ');
INSERT INTO "assignments" VALUES('as-01MAS4VWJKQ023RMSPCS43RR06','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','tk-01MAS4VTG534BG44WSFR1BNGWH','mb-01MAS4VWJKQ023RMSPCS43RR05','worker-3','worker','work',NULL,NULL,'op-01MAS4VWHXRFYFV8JZP4MATAYP','/srv/shop','working',NULL,NULL,0,0,0,1.7982877824835190773e+09,1.79828778316223096851e+09,'wt-01MAS4VWJJJAQMXBWBESRHE6Y2');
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
INSERT INTO "conflicts" VALUES('wt-01MAS4VVVVKFR8E93E9Z868AFQ+wt-01MAS4VWJJJAQMXBWBESRHE6Y2','/srv/shop','worker-2','worker-3','["wt-01MAS4VVVVKFR8E93E9Z868AFQ","wt-01MAS4VWJJJAQMXBWBESRHE6Y2"]','["mb-01MAS4VVVW9Z16PGP54G6V15Q4","mb-01MAS4VWJKQ023RMSPCS43RR05"]','["tk-01MAS4VTETV4XY64QBZ9ZX8TRW","tk-01MAS4VTG534BG44WSFR1BNGWH"]',0,'["price.py"]',1798287783.32381);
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
INSERT INTO "drives" VALUES('rn-01MAS4VTDQ6HZSY706D1F4B7QJ','/srv/shop','/srv/tmp/tmux-0/default','off',1.79828778434687232973e+09,1.79828778434687232973e+09,'standin','worker',1,'[{"reason_code":"run_stopped","message":"The run has stopped.","task_id":null,"member_id":null,"verb":"run recover","arguments":{},"since":1798287784.5388696,"clears_at":null,"key":""}]');
CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    run_id TEXT,
    member_id TEXT,
    task_id TEXT,
    data TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1.79828778012248444552e+09,'config.trusted',NULL,NULL,NULL,'{"digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117"}');
INSERT INTO "events" VALUES(2,1.79828778017848873137e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"personal"}');
INSERT INTO "events" VALUES(3,1.79828778022427940375e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"personal","was":"default"}');
INSERT INTO "events" VALUES(4,1.79828778023851633066e+09,'account.saved',NULL,NULL,NULL,'{"backend":"claude","label":"work"}');
INSERT INTO "events" VALUES(5,1.79828778025996398924e+09,'account.chosen',NULL,NULL,NULL,'{"backend":"claude","label":"work","was":"personal"}');
INSERT INTO "events" VALUES(6,1.798287780282545805e+09,'run.started','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',NULL,NULL,'{"project":"/srv/shop","target":"main"}');
INSERT INTO "events" VALUES(7,1.798287780283062458e+09,'task.created','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',NULL,'tk-01MAS4VTDTRPZSCTXZ1YQBXFZF','{"number":1,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(8,1.79828778032009434697e+09,'task.created','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',NULL,'tk-01MAS4VTETV4XY64QBZ9ZX8TRW','{"number":2,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(9,1.79828778035748910904e+09,'task.created','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',NULL,'tk-01MAS4VTG534BG44WSFR1BNGWH','{"number":3,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(10,1.79828778040136981006e+09,'task.created','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',NULL,'tk-01MAS4VTHGHBNSAE8G3K3K8FGD','{"number":4,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(11,1.79828778043781638143e+09,'task.created','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',NULL,'tk-01MAS4VTJMNC3VZM5432QVZ8D3','{"number":5,"state":"open","caller":"operator"}');
INSERT INTO "events" VALUES(12,1.79828778049690914155e+09,'task.canceled','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',NULL,'tk-01MAS4VTHGHBNSAE8G3K3K8FGD','{"number":4,"state":"canceled","caller":"operator","assignment_id":null}');
INSERT INTO "events" VALUES(13,1.79828778057976055148e+09,'assignment.created','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VTQ19PQ99NB91V3Y15T1','tk-01MAS4VTDTRPZSCTXZ1YQBXFZF','{"assignment_id":"as-01MAS4VTQ19PQ99NB91V3Y15T2","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(14,1.79828778058426451682e+09,'task.claimed','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VTQ19PQ99NB91V3Y15T1','tk-01MAS4VTDTRPZSCTXZ1YQBXFZF','{"number":1,"state":"in_progress","caller":"operator","assignment_id":"as-01MAS4VTQ19PQ99NB91V3Y15T2"}');
INSERT INTO "events" VALUES(15,1.79828778058520936966e+09,'member.created','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VTQ19PQ99NB91V3Y15T1','tk-01MAS4VTDTRPZSCTXZ1YQBXFZF','{"name":"worker-1","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(16,1.79828778064294886587e+09,'worktree.created',NULL,'mb-01MAS4VTQ19PQ99NB91V3Y15T1',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-1","branch":"rostra/worker-1"}');
INSERT INTO "events" VALUES(17,1.79828778065922284122e+09,'prompt.waiting','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VTQ19PQ99NB91V3Y15T1',NULL,'{"item_id":"in-01MAS4VTSJPJK7WQABXXJAYZ3K","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(18,1.79828778139733433719e+09,'member.state','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VTQ19PQ99NB91V3Y15T1','tk-01MAS4VTDTRPZSCTXZ1YQBXFZF','{"name":"worker-1","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(19,1.79828778139889550215e+09,'assignment.started','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VTQ19PQ99NB91V3Y15T1','tk-01MAS4VTDTRPZSCTXZ1YQBXFZF','{"assignment_id":"as-01MAS4VTQ19PQ99NB91V3Y15T2","state":"working"}');
INSERT INTO "events" VALUES(20,1.79828778148216366769e+09,'assignment.submitted','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VTQ19PQ99NB91V3Y15T1','tk-01MAS4VTDTRPZSCTXZ1YQBXFZF','{"assignment_id":"as-01MAS4VTQ19PQ99NB91V3Y15T2","state":"submitted","result":"05a2c2559551488c2a74674beecfc20245c0180f"}');
INSERT INTO "events" VALUES(21,1.79828778148285651204e+09,'task.submitted','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VTQ19PQ99NB91V3Y15T1','tk-01MAS4VTDTRPZSCTXZ1YQBXFZF','{"number":1,"state":"submitted","caller":"mb-01MAS4VTQ19PQ99NB91V3Y15T1","assignment_id":"as-01MAS4VTQ19PQ99NB91V3Y15T2"}');
INSERT INTO "events" VALUES(22,1.79828778148335862155e+09,'mail.sent','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',NULL,NULL,'{"sender":"worker-1","recipient":"operator"}');
INSERT INTO "events" VALUES(23,1.79828778159177398677e+09,'assignment.integrated','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VTQ19PQ99NB91V3Y15T1','tk-01MAS4VTDTRPZSCTXZ1YQBXFZF','{"integrated_commit":"05a2c2559551488c2a74674beecfc20245c0180f","assignment_id":"as-01MAS4VTQ19PQ99NB91V3Y15T2","state":"submitted"}');
INSERT INTO "events" VALUES(24,1.79828778161159396169e+09,'assignment.closed','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VTQ19PQ99NB91V3Y15T1','tk-01MAS4VTDTRPZSCTXZ1YQBXFZF','{"assignment_id":"as-01MAS4VTQ19PQ99NB91V3Y15T2","state":"closed"}');
INSERT INTO "events" VALUES(25,1.79828778161254787442e+09,'task.closed','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',NULL,'tk-01MAS4VTDTRPZSCTXZ1YQBXFZF','{"number":1,"state":"closed","caller":"operator","assignment_id":"as-01MAS4VTQ19PQ99NB91V3Y15T2"}');
INSERT INTO "events" VALUES(26,1.7982877817284288407e+09,'member.state','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VTQ19PQ99NB91V3Y15T1','tk-01MAS4VTDTRPZSCTXZ1YQBXFZF','{"name":"worker-1","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(27,1.79828778175856804841e+09,'assignment.created','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VVVW9Z16PGP54G6V15Q4','tk-01MAS4VTETV4XY64QBZ9ZX8TRW','{"assignment_id":"as-01MAS4VVVW9Z16PGP54G6V15Q5","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(28,1.79828778175893759724e+09,'task.claimed','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VVVW9Z16PGP54G6V15Q4','tk-01MAS4VTETV4XY64QBZ9ZX8TRW','{"number":2,"state":"in_progress","caller":"operator","assignment_id":"as-01MAS4VVVW9Z16PGP54G6V15Q5"}');
INSERT INTO "events" VALUES(29,1.79828778175975632662e+09,'member.created','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VVVW9Z16PGP54G6V15Q4','tk-01MAS4VTETV4XY64QBZ9ZX8TRW','{"name":"worker-2","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(30,1.79828778178410792357e+09,'worktree.created',NULL,'mb-01MAS4VVVW9Z16PGP54G6V15Q4',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-2","branch":"rostra/worker-2"}');
INSERT INTO "events" VALUES(31,1.79828778179068589208e+09,'prompt.waiting','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VVVW9Z16PGP54G6V15Q4',NULL,'{"item_id":"in-01MAS4VVWY265ZMKK1XDB7CHS2","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(32,1.79828778245407080648e+09,'member.state','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VVVW9Z16PGP54G6V15Q4','tk-01MAS4VTETV4XY64QBZ9ZX8TRW','{"name":"worker-2","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(33,1798287782.45543,'assignment.started','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VVVW9Z16PGP54G6V15Q4','tk-01MAS4VTETV4XY64QBZ9ZX8TRW','{"assignment_id":"as-01MAS4VVVW9Z16PGP54G6V15Q5","state":"working"}');
INSERT INTO "events" VALUES(34,1.79828778248571133618e+09,'assignment.created','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VWJKQ023RMSPCS43RR05','tk-01MAS4VTG534BG44WSFR1BNGWH','{"assignment_id":"as-01MAS4VWJKQ023RMSPCS43RR06","state":"starting","role":"worker"}');
INSERT INTO "events" VALUES(35,1.79828778248605728145e+09,'task.claimed','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VWJKQ023RMSPCS43RR05','tk-01MAS4VTG534BG44WSFR1BNGWH','{"number":3,"state":"in_progress","caller":"operator","assignment_id":"as-01MAS4VWJKQ023RMSPCS43RR06"}');
INSERT INTO "events" VALUES(36,1.79828778248689818376e+09,'member.created','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VWJKQ023RMSPCS43RR05','tk-01MAS4VTG534BG44WSFR1BNGWH','{"name":"worker-3","backend":"standin","role":"worker"}');
INSERT INTO "events" VALUES(37,1.79828778250656676294e+09,'worktree.created',NULL,'mb-01MAS4VWJKQ023RMSPCS43RR05',NULL,'{"path":"/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-3","branch":"rostra/worker-3"}');
INSERT INTO "events" VALUES(38,1.79828778251556897164e+09,'prompt.waiting','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VWJKQ023RMSPCS43RR05',NULL,'{"item_id":"in-01MAS4VWKKGAR0BF8Y3P1H8S5K","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(39,1.79828778316096639638e+09,'member.state','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VWJKQ023RMSPCS43RR05','tk-01MAS4VTG534BG44WSFR1BNGWH','{"name":"worker-3","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(40,1.79828778316271257402e+09,'assignment.started','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VWJKQ023RMSPCS43RR05','tk-01MAS4VTG534BG44WSFR1BNGWH','{"assignment_id":"as-01MAS4VWJKQ023RMSPCS43RR06","state":"working"}');
INSERT INTO "events" VALUES(41,1.79828778324217677117e+09,'assignment.submitted','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VVVW9Z16PGP54G6V15Q4','tk-01MAS4VTETV4XY64QBZ9ZX8TRW','{"assignment_id":"as-01MAS4VVVW9Z16PGP54G6V15Q5","state":"submitted","result":"ab290e41557d75aba4a42ac2225ed3b60c5d7945"}');
INSERT INTO "events" VALUES(42,1.79828778324264049529e+09,'task.submitted','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VVVW9Z16PGP54G6V15Q4','tk-01MAS4VTETV4XY64QBZ9ZX8TRW','{"number":2,"state":"submitted","caller":"mb-01MAS4VVVW9Z16PGP54G6V15Q4","assignment_id":"as-01MAS4VVVW9Z16PGP54G6V15Q5"}');
INSERT INTO "events" VALUES(43,1.79828778324303722386e+09,'mail.sent','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',NULL,NULL,'{"sender":"worker-2","recipient":"operator"}');
INSERT INTO "events" VALUES(44,1.79828778332577824588e+09,'workspace.conflict','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',NULL,'tk-01MAS4VTETV4XY64QBZ9ZX8TRW','{"one":"worker-2","other":"worker-3","paths":["price.py"]}');
INSERT INTO "events" VALUES(45,1.79828778334542918205e+09,'member.created',NULL,'mb-01MAS4VXD9J1CSC7DHW1C4T74F',NULL,'{"name":"ada","backend":"standin","role":null}');
INSERT INTO "events" VALUES(46,1.79828778401033735276e+09,'member.state',NULL,'mb-01MAS4VXD9J1CSC7DHW1C4T74F',NULL,'{"name":"ada","state":"idle","was":"starting"}');
INSERT INTO "events" VALUES(47,1.79828778404151177409e+09,'prompt.waiting',NULL,'mb-01MAS4VXD9J1CSC7DHW1C4T74F',NULL,'{"item_id":"in-01MAS4VY39KN0FYHTMXG3CQTHY","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(48,1.79828778406034612657e+09,'prompt.typing',NULL,'mb-01MAS4VXD9J1CSC7DHW1C4T74F',NULL,'{"item_id":"in-01MAS4VY39KN0FYHTMXG3CQTHY","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(49,1.79828778410308504111e+09,'prompt.sent',NULL,'mb-01MAS4VXD9J1CSC7DHW1C4T74F',NULL,'{"item_id":"in-01MAS4VY39KN0FYHTMXG3CQTHY","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(50,1.79828778412247323992e+09,'member.state',NULL,'mb-01MAS4VXD9J1CSC7DHW1C4T74F',NULL,'{"name":"ada","state":"waiting","was":"idle"}');
INSERT INTO "events" VALUES(51,1.79828778414396977429e+09,'prompt.typing','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VVVW9Z16PGP54G6V15Q4',NULL,'{"item_id":"in-01MAS4VVWY265ZMKK1XDB7CHS2","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(52,1.79828778418434667586e+09,'prompt.sent','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VVVW9Z16PGP54G6V15Q4',NULL,'{"item_id":"in-01MAS4VVWY265ZMKK1XDB7CHS2","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(53,1.79828778420386052126e+09,'prompt.typing','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VWJKQ023RMSPCS43RR05',NULL,'{"item_id":"in-01MAS4VWKKGAR0BF8Y3P1H8S5K","delivery_state":"delivery_unknown","outcome":null}');
INSERT INTO "events" VALUES(54,1.79828778424378132819e+09,'prompt.sent','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VWJKQ023RMSPCS43RR05',NULL,'{"item_id":"in-01MAS4VWKKGAR0BF8Y3P1H8S5K","delivery_state":"submitted_exact_tab","outcome":null}');
INSERT INTO "events" VALUES(55,1.79828778427289175988e+09,'prompt.waiting',NULL,'mb-01MAS4VXD9J1CSC7DHW1C4T74F',NULL,'{"item_id":"in-01MAS4VYAG0NGQSQ47GSZD6FK4","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(56,1.79828778431079363826e+09,'mail.sent','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VXD9J1CSC7DHW1C4T74F',NULL,'{"sender":"operator","recipient":"ada"}');
INSERT INTO "events" VALUES(57,1798287784.31194,'prompt.waiting',NULL,'mb-01MAS4VXD9J1CSC7DHW1C4T74F',NULL,'{"item_id":"in-01MAS4VYBQ4CEV3QK5H53S3A9N","delivery_state":"queued_not_sent","outcome":null}');
INSERT INTO "events" VALUES(58,1.79828778435025501253e+09,'drive.driving','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',NULL,NULL,'{}');
INSERT INTO "events" VALUES(59,1.7982877843819108009e+09,'run.stopping','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',NULL,NULL,'{}');
INSERT INTO "events" VALUES(60,1.7982877845193333626e+09,'member.state','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VVVW9Z16PGP54G6V15Q4','tk-01MAS4VTETV4XY64QBZ9ZX8TRW','{"name":"worker-2","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(61,1.79828778452596879005e+09,'member.state','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VWJKQ023RMSPCS43RR05','tk-01MAS4VTG534BG44WSFR1BNGWH','{"name":"worker-3","state":"exited","was":"idle"}');
INSERT INTO "events" VALUES(62,1.79828778453252577785e+09,'member.state',NULL,'mb-01MAS4VXD9J1CSC7DHW1C4T74F',NULL,'{"name":"ada","state":"exited","was":"waiting"}');
INSERT INTO "events" VALUES(63,1.7982877845339319706e+09,'run.stopped','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',NULL,NULL,'{}');
INSERT INTO "events" VALUES(64,1.79828778454733085633e+09,'drive.attempt','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',NULL,'tk-01MAS4VTG534BG44WSFR1BNGWH','{"cause":"idle","attempt":1}');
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
INSERT INTO "hosts" VALUES('box','me@box.invalid','rostra',NULL,NULL,1.79828778453886961932e+09,NULL,'[{"id":"mb-01MAS4VXD9J1CSC7DHW1C4T74F","name":"ada","backend":"standin","origin":"spawned","state":"waiting","state_since":1798287784.1223824,"reason":"a dialog is open","freshness":"CACHED","pane_id":"%2","session_id":null,"project":"/srv/shop","cwd":"/srv/shop","branch":"main","account":null,"role":null,"task_id":null,"permissions":"workspace-write","host":null,"cpu_pct":3.0,"memory_bytes":11743232,"tokens":null,"context_pct":null,"limited_until":null,"dialog_id":"dg-cfdddacd5a","exit_code":null,"unseen":false,"queued":2,"held_because":"dialog_open"}]');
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
INSERT INTO "integrations" VALUES('ig-01MAS4VVKWPQ2RTCR6PYW3NTRB','/srv/shop','as-01MAS4VTQ19PQ99NB91V3Y15T2','tk-01MAS4VTDTRPZSCTXZ1YQBXFZF','op-01MAS4VVKKEQSCDYJ230FC1W2S','05a2c2559551488c2a74674beecfc20245c0180f','main','rebase',1.7982877815007033348e+09,'done','a8c035bfc51f2e19f322d8fd9aa5d5572d80d68a','05a2c2559551488c2a74674beecfc20245c0180f','/srv/shop',1,'integrated',NULL,'["cart.py"]','checked
',1.79828778159136891366e+09,'wt-01MAS4VTQ0CDY8EQ1BHW868GHG',NULL);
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
INSERT INTO "items" VALUES('in-01MAS4VTSJPJK7WQABXXJAYZ3K','mb-01MAS4VTQ19PQ99NB91V3Y15T1','prompt','You are worker-1, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-1. Do not commit, merge or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back. If you need a decision, `send` a message to `lead`.

Task 1 (tk-01MAS4VTDTRPZSCTXZ1YQBXFZF): Add the cart

Add the cart.
It''s ''quoted'', and has tests.',1.7982877806588554382e+09,NULL,NULL,'op-01MAS4VTNH36SYVX78ABGGRSBB','operator','waiting','queued_not_sent','not_running',NULL,NULL,'0','{"home":"/srv/accounts/work","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-3","session_id":"5e55","folder":null}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAS4VVWY265ZMKK1XDB7CHS2','mb-01MAS4VVVW9Z16PGP54G6V15Q4','prompt','You are worker-2, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-2. Do not commit, merge or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back. If you need a decision, `send` a message to `lead`.

Task 2 (tk-01MAS4VTETV4XY64QBZ9ZX8TRW): Price in €

Price in €.
It''s ''quoted'', and has tests.',1.79828778179032397269e+09,NULL,NULL,'op-01MAS4VVVEWKWPX71T9ENTD5D5','operator','sent','submitted_exact_tab',NULL,NULL,1.79828778418379211425e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-2","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MAS4VVVW9Z16PGP54G6V15Q4"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAS4VWKKGAR0BF8Y3P1H8S5K','mb-01MAS4VWJKQ023RMSPCS43RR05','prompt','You are worker-3, with the role worker in a team of coding agents that Rostra runs. Your team tools are those of the MCP server `rostra`. One that changes something does so only with `execute: true`.

Work only in your own git worktree, /srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-3. Do not commit, merge or switch branches with git. A server that you start should listen on $ROSTRA_PORT.

When the task is done and checked, commit with `workspace_commit` (`message`), then call `finish` with `status: completed` and a `summary`. If you cannot do it, `finish` with `status: failed` and say why. Then end your turn; the task may be sent back. If you need a decision, `send` a message to `lead`.

Task 3 (tk-01MAS4VTG534BG44WSFR1BNGWH): Round the total

Round the total.
It''s ''quoted'', and has tests.',1.79828778251519083974e+09,NULL,NULL,'op-01MAS4VWHXRFYFV8JZP4MATAYP','operator','sent','submitted_exact_tab',NULL,NULL,1.79828778424342298506e+09,NULL,'{"home":"/srv/home","cwd":"/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-3","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MAS4VWJKQ023RMSPCS43RR05"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAS4VY39KN0FYHTMXG3CQTHY','mb-01MAS4VXD9J1CSC7DHW1C4T74F','prompt','LAB:ask=make',1.79828778404116225247e+09,1.7983741840411622524e+09,NULL,'op-01MAS4VY2NMVFB4YKFRXPVC6MF','operator','sent','submitted_exact_tab',NULL,NULL,1798287784.10253,NULL,'{"home":"/srv/home","cwd":"/srv/shop","session_id":null,"folder":"/srv/home/.local/state/rostra/store-files/members/mb-01MAS4VXD9J1CSC7DHW1C4T74F"}',NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAS4VYAG0NGQSQ47GSZD6FK4','mb-01MAS4VXD9J1CSC7DHW1C4T74F','prompt','Then tidy up.',1.79828778427241396903e+09,1.79837418427241396909e+09,NULL,'op-01MAS4VY9ZCMN1Y0MQZW8DBRGW','operator','waiting','queued_not_sent','dialog_open',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "items" VALUES('in-01MAS4VYBQ4CEV3QK5H53S3A9N','mb-01MAS4VXD9J1CSC7DHW1C4T74F','notice','Rostra: you have new mail. Read it with the rostra `inbox` tool (or `rostra inbox`), then `inbox_ack` it.',1.79828778431153464317e+09,NULL,'rostra:mail','op-01MAS4VYB43DQ6B2DZKSPZ7B9X','operator','waiting','queued_not_sent',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "mail" VALUES(1,1.79828778148324418067e+09,'rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VTQ19PQ99NB91V3Y15T1','worker-1','operator','worker-1 finished task 1 (tk-01MAS4VTDTRPZSCTXZ1YQBXFZF, assignment as-01MAS4VTQ19PQ99NB91V3Y15T2): Add the cart
Next: `workspace integrate` the assignment as-01MAS4VTQ19PQ99NB91V3Y15T2 and `task close` the task, or `task reopen` it.

All done.','op-01MAS4VVJY8YFFC7JMRTGG45BS','acknowledged','tk-01MAS4VTDTRPZSCTXZ1YQBXFZF');
INSERT INTO "mail" VALUES(2,1.79828778324293899531e+09,'rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VVVW9Z16PGP54G6V15Q4','worker-2','operator','worker-2 finished task 2 (tk-01MAS4VTETV4XY64QBZ9ZX8TRW, assignment as-01MAS4VVVW9Z16PGP54G6V15Q5): Price in €
Next: `workspace integrate` the assignment as-01MAS4VVVW9Z16PGP54G6V15Q5 and `task close` the task, or `task reopen` it.

All done.','op-01MAS4VX9ZWFSG7R5AKHM5YYN8','read','tk-01MAS4VTETV4XY64QBZ9ZX8TRW');
INSERT INTO "mail" VALUES(3,1.79828778431053614619e+09,'rn-01MAS4VTDQ6HZSY706D1F4B7QJ','operator','operator','mb-01MAS4VXD9J1CSC7DHW1C4T74F','The schema has landed.','op-01MAS4VYB43DQ6B2DZKSPZ7B9X','announced',NULL);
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
INSERT INTO "members" VALUES('mb-01MAS4VTQ19PQ99NB91V3Y15T1','worker-1','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-1','/srv/home',0.0,1.79828778057736539839e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20000"}','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','worker','tk-01MAS4VTDTRPZSCTXZ1YQBXFZF',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','39-1798287780','%0',40,47,187292,1,-15,1.79828778172379970552e+09,'exited',1.7982877817282898426e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,NULL,NULL,1.7982877817282898426e+09,NULL,NULL);
INSERT INTO "members" VALUES('mb-01MAS4VVVW9Z16PGP54G6V15Q4','worker-2','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-2','/srv/home',0.0,1.79828778175639438625e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20010"}','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','worker','tk-01MAS4VTETV4XY64QBZ9ZX8TRW',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','146-1798287781','%0',147,154,187400,1,-15,1.79828778451322269442e+09,'exited',1.79828778451914978028e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'rostra/worker-2',NULL,1.79828778451914978028e+09,NULL,NULL);
INSERT INTO "members" VALUES('mb-01MAS4VWJKQ023RMSPCS43RR05','worker-3','standin','spawned','/srv/shop','/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-3','/srv/home',0.0,1.79828778248348021507e+09,1,'workspace-write',NULL,'{"ROSTRA_PORT":"20020"}','rn-01MAS4VTDQ6HZSY706D1F4B7QJ','worker','tk-01MAS4VTG534BG44WSFR1BNGWH',NULL,'["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"]',NULL,0,1,'/srv/tmp/tmux-0/default','146-1798287781','%1',183,190,187471,1,-15,1.79828778452076745034e+09,'exited',1.7982877845258841515e+09,'stopped','unknown','not_running','{"question":"Allow make?","options":["Yes","No"],"selected":null}',NULL,NULL,0,0,0,'rostra/worker-3','{"tokens":1200,"context_pct":0.6,"quota":{"windows":[{"minutes":300,"used_pct":42.5,"resets_at":1798291384.5388696}],"at":1798287784.5388696},"cursor":null}',1.7982877845258841515e+09,'{"at":1798287784.5388696,"cpu_seconds":1.5,"cpu_pct":2.0,"memory_bytes":1048576}',NULL);
INSERT INTO "members" VALUES('mb-01MAS4VXD9J1CSC7DHW1C4T74F','ada','standin','spawned','/srv/shop','/srv/shop','/srv/home',0.0,1.79828778333758449552e+09,1,'workspace-write',NULL,'{}',NULL,NULL,NULL,NULL,'[]',NULL,0,1,'/srv/tmp/tmux-0/default','146-1798287781','%2',255,262,187555,1,-15,1.79828778452728724485e+09,'exited',1.79828778453235769269e+09,'stopped','unknown','not_running',NULL,NULL,NULL,0,0,0,'main',NULL,1.79828778453235769269e+09,NULL,NULL);
CREATE TABLE notified (
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    since REAL NOT NULL,
    PRIMARY KEY (subject, kind, detail)
);
INSERT INTO "notified" VALUES('mb-01MAS4VXD9J1CSC7DHW1C4T74F','waiting','dg-cfdddacd5a',1.79828778412238240243e+09);
CREATE TABLE quota_samples (
    backend TEXT NOT NULL,
    home TEXT NOT NULL,
    at REAL NOT NULL,
    windows TEXT NOT NULL,
    limited INTEGER NOT NULL,
    limited_until REAL,
    PRIMARY KEY (backend, home, limited, at)
);
INSERT INTO "quota_samples" VALUES('claude','/srv/accounts/work',1.79828778453886961932e+09,'[{"minutes":300,"used_pct":42.5,"resets_at":1798291384.5388696}]',0,NULL);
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
INSERT INTO "receipts" VALUES(1,'op-01MAS4VT8015D0PYTKYF8G3YMS',1.79828778009723901747e+09,'config trust','operator','rostra config trust --execute','e446b4ef9afa94b9ecaf18ee32e321edae3740093b17f6760308514534e88df8','done',0,'{"schema":"rostra.config-trust.v1","status":"ok","reason_code":"workspace_trusted","next_action":"none","message":"Trusted [workspace] in /srv/shop/rostra.toml. `setup` and `validate` run as you, and `validate` runs what agents wrote, outside their sandbox.","file":"/srv/shop/rostra.toml","digest":"2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117","trusted":true,"text":"[workspace]\nvalidate = \"echo checked\"","operation_id":"op-01MAS4VT8015D0PYTKYF8G3YMS"}');
INSERT INTO "receipts" VALUES(2,'op-01MAS4VT9FAPB94AKDGSCEN3AF',1.79828778014466476439e+09,'auth save','operator','rostra auth save personal --home ''<home>'' --execute','db44942686d5b4bf0c29d7baf0db8abcd3e23996177875f9127c34bba12cc06b','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved personal. Choose it with `rostra auth use personal --coding-agent claude -x`.","backend":"claude","label":"personal","logged_in":true,"operation_id":"op-01MAS4VT9FAPB94AKDGSCEN3AF"}');
INSERT INTO "receipts" VALUES(3,'op-01MAS4VTBEYKEK3EPTKJQQ9YC1',1.79828778020706939698e+09,'auth use','operator','rostra auth use personal --execute','3f4ded989fa8042e13904a68a9d0f16d3517d957a0639b93619e0a3b86648839','done',0,'{"schema":"rostra.auth-use.v1","status":"ok","reason_code":"account_selected","next_action":"none","message":"New launches of claude use personal (capacity unknown).","backend":"claude","selected":"personal","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"default","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"operation_id":"op-01MAS4VTBEYKEK3EPTKJQQ9YC1"}');
INSERT INTO "receipts" VALUES(4,'op-01MAS4VTC8MSDE52T5H5TFB6QF',1.79828778023307299608e+09,'auth save','operator','rostra auth save work --home ''<home>'' --execute','8a4a8df99cb8e6d360c9245a83db7f1fd99bffae98b26a0c70be626744259ebc','done',0,'{"schema":"rostra.auth-save.v1","status":"ok","reason_code":"account_saved","next_action":"none","message":"Saved work. Choose it with `rostra auth use work --coding-agent claude -x`.","backend":"claude","label":"work","logged_in":true,"operation_id":"op-01MAS4VTC8MSDE52T5H5TFB6QF"}');
INSERT INTO "receipts" VALUES(5,'op-01MAS4VTCRETXC577YEQPD13XZ',1.79828778024903106688e+09,'auth use','operator','rostra auth use work --execute','7c2147bb37fc3f9f8224d681a43d2872e4a78d6f91bd886f43aea107ae41a4d7','done',0,'{"schema":"rostra.auth-use.v1","status":"ok","reason_code":"account_selected","next_action":"none","message":"New launches of claude use work (capacity unknown).","backend":"claude","selected":"work","capacity":null,"weekly_left_pct":null,"age_seconds":null,"previous":"personal","previous_backed_up":true,"target":null,"member_id":null,"session_id":null,"state":null,"context_preserved":false,"session_mutated":false,"operation_id":"op-01MAS4VTCRETXC577YEQPD13XZ"}');
INSERT INTO "receipts" VALUES(6,'op-01MAS4VTDN661JHZ4N647TYDZ3',1.79828778027751851088e+09,'task create','operator','rostra task create ''Add the cart'' --description ''<description>'' --group Shop --execute','1e76c0272679b5c4d1f9e7dcb6e82fc4f7c890db1eb41eeccf9a9dbf9795e815','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 1 (tk-01MAS4VTDTRPZSCTXZ1YQBXFZF).","task_id":"tk-01MAS4VTDTRPZSCTXZ1YQBXFZF","number":1,"state":"open","run_id":"rn-01MAS4VTDQ6HZSY706D1F4B7QJ","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAS4VTDN661JHZ4N647TYDZ3"}');
INSERT INTO "receipts" VALUES(7,'op-01MAS4VTEDTQ4CZYKVQSEEDRPZ',1.79828778030229377744e+09,'task create','operator','rostra task create ''Price in €'' --description ''<description>'' --group Shop --execute','9da9accb2c00d18b42af4a40437d6376a2479575a9d52bee883a69df9c8ca6d2','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 2 (tk-01MAS4VTETV4XY64QBZ9ZX8TRW).","task_id":"tk-01MAS4VTETV4XY64QBZ9ZX8TRW","number":2,"state":"open","run_id":"rn-01MAS4VTDQ6HZSY706D1F4B7QJ","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAS4VTEDTQ4CZYKVQSEEDRPZ"}');
INSERT INTO "receipts" VALUES(8,'op-01MAS4VTFKR395M5F6CCDH658K',1.79828778033945941919e+09,'task create','operator','rostra task create ''Round the total'' --description ''<description>'' --group Shop --execute','13462443470ac30c2e00cf676f279e3b9de0dcc0691228ead025217b1fc40f19','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 3 (tk-01MAS4VTG534BG44WSFR1BNGWH).","task_id":"tk-01MAS4VTG534BG44WSFR1BNGWH","number":3,"state":"open","run_id":"rn-01MAS4VTDQ6HZSY706D1F4B7QJ","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAS4VTFKR395M5F6CCDH658K"}');
INSERT INTO "receipts" VALUES(9,'op-01MAS4VTH24YENPRWQA9AQBAQ6',1.79828778038636565212e+09,'task create','operator','rostra task create ''Drop the fax'' --description ''<description>'' --group Shop --execute','c7c87c3bf813faaf54cf7590756b77d9295d53e7448dad2f13fa2318c476d0b6','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 4 (tk-01MAS4VTHGHBNSAE8G3K3K8FGD).","task_id":"tk-01MAS4VTHGHBNSAE8G3K3K8FGD","number":4,"state":"open","run_id":"rn-01MAS4VTDQ6HZSY706D1F4B7QJ","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAS4VTH24YENPRWQA9AQBAQ6"}');
INSERT INTO "receipts" VALUES(10,'op-01MAS4VTJ7DJ723BDPVXQPS599',1.79828778042349433897e+09,'task create','operator','rostra task create ''Ship it'' --after 2 --after 3 --execute','82f160b4b8d93ab759ff8dc9e5edcaa2af2d48c1065bf14d1ecedb4422a80b81','done',0,'{"schema":"rostra.task-create.v1","status":"ok","reason_code":"task_created","next_action":"none","message":"Created task 5 (tk-01MAS4VTJMNC3VZM5432QVZ8D3). It waits for 2 tasks.","task_id":"tk-01MAS4VTJMNC3VZM5432QVZ8D3","number":5,"state":"open","run_id":"rn-01MAS4VTDQ6HZSY706D1F4B7QJ","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAS4VTJ7DJ723BDPVXQPS599"}');
INSERT INTO "receipts" VALUES(11,'op-01MAS4VTKKT9KFZTHNTQBQ4KZ9',1.79828778047064280509e+09,'task cancel','operator','rostra task cancel 4 --reason ''No one has one.'' --execute','e5cd44897995587be2acd796e1492469c2b52eea3c6fb51dea27604bd134919c','done',0,'{"schema":"rostra.task-cancel.v1","status":"ok","reason_code":"task_canceled","next_action":"none","message":"Canceled task 4.","task_id":"tk-01MAS4VTHGHBNSAE8G3K3K8FGD","number":4,"state":"canceled","run_id":"rn-01MAS4VTDQ6HZSY706D1F4B7QJ","assignment_id":null,"member":null,"worktree":null,"result":null,"operation_id":"op-01MAS4VTKKT9KFZTHNTQBQ4KZ9"}');
INSERT INTO "receipts" VALUES(12,'op-01MAS4VTNH36SYVX78ABGGRSBB',1.79828778052970862386e+09,'spawn','operator','rostra spawn worker --task 1 --coding-agent standin --execute','cc422c823ebfcff7d6d61fecae29fcffda33abdd0841f1d9c6535d12c931a54c','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-1 on task 1 in pane %0. It is idle.","member":"worker-1","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MAS4VTDTRPZSCTXZ1YQBXFZF","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-1","branch":"rostra/worker-1","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MAS4VTDQ6HZSY706D1F4B7QJ","assignment_id":"as-01MAS4VTQ19PQ99NB91V3Y15T2","member_id":"mb-01MAS4VTQ19PQ99NB91V3Y15T1","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MAS4VTNH36SYVX78ABGGRSBB"}');
INSERT INTO "receipts" VALUES(13,'op-01MAS4VVH2YDNKA575NCC2EP14',1.79828778141065573695e+09,'workspace commit','mb-01MAS4VTQ19PQ99NB91V3Y15T1','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as 05a2c2559551.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-1","files":["cart.py"],"commit":"05a2c2559551488c2a74674beecfc20245c0180f","committed":true,"operation_id":"op-01MAS4VVH2YDNKA575NCC2EP14"}');
INSERT INTO "receipts" VALUES(14,'op-01MAS4VVJY8YFFC7JMRTGG45BS',1.79828778147093343731e+09,'finish','mb-01MAS4VTQ19PQ99NB91V3Y15T1','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 1 is submitted. There is nothing more to do.","task_id":"tk-01MAS4VTDTRPZSCTXZ1YQBXFZF","number":1,"state":"submitted","run_id":"rn-01MAS4VTDQ6HZSY706D1F4B7QJ","assignment_id":"as-01MAS4VTQ19PQ99NB91V3Y15T2","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-1","result":"05a2c2559551488c2a74674beecfc20245c0180f","operation_id":"op-01MAS4VVJY8YFFC7JMRTGG45BS"}');
INSERT INTO "receipts" VALUES(15,'op-01MAS4VVKKEQSCDYJ230FC1W2S',1.79828778149123358724e+09,'workspace integrate','operator','rostra workspace integrate --assignment as-01MAS4VTQ19PQ99NB91V3Y15T2 --execute','0a17a91af2d5a4b80e1a21b31bd8f006d60bb35cdd69af30b03522f8dc176d4a','done',0,'{"schema":"rostra.workspace-integrate.v1","status":"ok","reason_code":"integrated","next_action":"close_task","message":"Landed 1 file on main, now at 05a2c2559551. `validate` passed.","name":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-1","assignment_id":"as-01MAS4VTQ19PQ99NB91V3Y15T2","task_id":"tk-01MAS4VTDTRPZSCTXZ1YQBXFZF","target_branch":"main","result":"05a2c2559551488c2a74674beecfc20245c0180f","strategy":"rebase","integration_id":"ig-01MAS4VVKWPQ2RTCR6PYW3NTRB","before":"a8c035bfc51f2e19f322d8fd9aa5d5572d80d68a","commit":"05a2c2559551488c2a74674beecfc20245c0180f","files":["cart.py"],"validated":true,"target_mutated":true,"operation_id":"op-01MAS4VVKKEQSCDYJ230FC1W2S"}');
INSERT INTO "receipts" VALUES(16,'op-01MAS4VVPYP65T37MW5466A94H',1.79828778159904432293e+09,'task close','operator','rostra task close 1 --summary ''The cart is in.'' --execute','f78acd9ebe22565dd704e80a70d54496568eff19ca9f70f0494ef6bbc6490582','done',0,'{"schema":"rostra.task-close.v1","status":"ok","reason_code":"task_closed","next_action":"none","message":"Closed task 1.","task_id":"tk-01MAS4VTDTRPZSCTXZ1YQBXFZF","number":1,"state":"closed","run_id":"rn-01MAS4VTDQ6HZSY706D1F4B7QJ","assignment_id":"as-01MAS4VTQ19PQ99NB91V3Y15T2","member":"worker-1","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-1","result":"05a2c2559551488c2a74674beecfc20245c0180f","operation_id":"op-01MAS4VVPYP65T37MW5466A94H"}');
INSERT INTO "receipts" VALUES(17,'op-01MAS4VVVEWKWPX71T9ENTD5D5',1.79828778174237942691e+09,'spawn','operator','rostra spawn worker --task 2 --coding-agent standin --execute','47da87f405abeeff4969e361996ddfd1b9280260f414bda7f064ed25cebd3163','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-2 on task 2 in pane %0. It is idle.","member":"worker-2","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MAS4VTETV4XY64QBZ9ZX8TRW","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-2","branch":"rostra/worker-2","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MAS4VTDQ6HZSY706D1F4B7QJ","assignment_id":"as-01MAS4VVVW9Z16PGP54G6V15Q5","member_id":"mb-01MAS4VVVW9Z16PGP54G6V15Q4","state":"idle","pane_id":"%0","session_mutated":true,"operation_id":"op-01MAS4VVVEWKWPX71T9ENTD5D5"}');
INSERT INTO "receipts" VALUES(18,'op-01MAS4VWHXRFYFV8JZP4MATAYP',1.7982877824621012211e+09,'spawn','operator','rostra spawn worker --task 3 --coding-agent standin --execute','1248826760d5339e9689b86ec7e68ae220fe608412df40b2528d8db8a1c00c16','done',0,'{"schema":"rostra.spawn.v1","status":"ok","reason_code":"member_spawned","next_action":"observe_target","message":"Started worker-3 on task 3 in pane %1. It is idle.","member":"worker-3","role":"worker","backend":"standin","account":null,"permissions":"workspace-write","task_id":"tk-01MAS4VTG534BG44WSFR1BNGWH","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-3","branch":"rostra/worker-3","argv":["python3","-IS","/srv/agent.py"],"run_id":"rn-01MAS4VTDQ6HZSY706D1F4B7QJ","assignment_id":"as-01MAS4VWJKQ023RMSPCS43RR06","member_id":"mb-01MAS4VWJKQ023RMSPCS43RR05","state":"idle","pane_id":"%1","session_mutated":true,"operation_id":"op-01MAS4VWHXRFYFV8JZP4MATAYP"}');
INSERT INTO "receipts" VALUES(19,'op-01MAS4VX87MAKFGT5XXY4TK0CP',1.79828778317533087734e+09,'workspace commit','mb-01MAS4VVVW9Z16PGP54G6V15Q4','rostra workspace commit --message Work --execute','82245cb8401899a83cd29ba089d79cc8ddf20a2a23006e8b655166ba1ab0b491','done',0,'{"schema":"rostra.workspace-commit.v1","status":"ok","reason_code":"committed","next_action":"none","message":"Committed 1 file as ab290e41557d.","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-2","files":["price.py"],"commit":"ab290e41557d75aba4a42ac2225ed3b60c5d7945","committed":true,"operation_id":"op-01MAS4VX87MAKFGT5XXY4TK0CP"}');
INSERT INTO "receipts" VALUES(20,'op-01MAS4VX9ZWFSG7R5AKHM5YYN8',1.79828778323173666007e+09,'finish','mb-01MAS4VVVW9Z16PGP54G6V15Q4','rostra finish --status completed --summary ''<summary>'' --execute','eac59e26bdc5100939460ff38fcec2f39ed8bd8045c34989bc5c83398042ac73','done',0,'{"schema":"rostra.finish.v1","status":"ok","reason_code":"task_submitted","next_action":"none","message":"Recorded as submitted; task 2 is submitted. There is nothing more to do.","task_id":"tk-01MAS4VTETV4XY64QBZ9ZX8TRW","number":2,"state":"submitted","run_id":"rn-01MAS4VTDQ6HZSY706D1F4B7QJ","assignment_id":"as-01MAS4VVVW9Z16PGP54G6V15Q5","member":"worker-2","worktree":"/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-2","result":"ab290e41557d75aba4a42ac2225ed3b60c5d7945","operation_id":"op-01MAS4VX9ZWFSG7R5AKHM5YYN8"}');
INSERT INTO "receipts" VALUES(21,'op-01MAS4VXD71CMYCY0DMR1NJ504',1.79828778333557295801e+09,'member create','operator','rostra member create ada --coding-agent standin --execute','9199513aa997b7b98af12fabd5f080ddf116cdb683b09a33780f69a2f8f739f6','done',0,'{"schema":"rostra.member-create.v1","status":"ok","reason_code":"member_created","next_action":"observe_target","message":"Started ada in pane %2. It is idle.","name":"ada","backend":"standin","cwd":"/srv/shop","argv":["python3","-IS","/srv/agent.py"],"permissions":"workspace-write","enforced_by":"nothing: Rostra cannot limit this agent","account":null,"worktree":null,"branch":null,"member_id":"mb-01MAS4VXD9J1CSC7DHW1C4T74F","state":"idle","pane_id":"%2","session_id":null,"item_id":null,"session_mutated":true,"operation_id":"op-01MAS4VXD71CMYCY0DMR1NJ504"}');
INSERT INTO "receipts" VALUES(22,'op-01MAS4VY2NMVFB4YKFRXPVC6MF',1.79828778402222800259e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','16d021a6ddadddb1da6e14c2c93f0d7d7781af85f49fbfa6e1be4dcc8103299e','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"handoff_delivered_to_idle_tab","next_action":"observe_target","message":"The prompt was submitted to ada.","target":"ada","member_id":"mb-01MAS4VXD9J1CSC7DHW1C4T74F","session_id":null,"item_id":"in-01MAS4VY39KN0FYHTMXG3CQTHY","route":"tmux_idle","delivery_state":"submitted_exact_tab","held_because":null,"session_mutated":true,"prompt_delivered":false,"operation_id":"op-01MAS4VY2NMVFB4YKFRXPVC6MF"}');
INSERT INTO "receipts" VALUES(23,'op-01MAS4VY9ZCMN1Y0MQZW8DBRGW',1.79828778425619745249e+09,'handoff','operator','rostra handoff ada --prompt-file ''<prompt>'' --execute','3f092c29330f083a7b10b9e330edf58f9afdff1ae6be76573866adf2374a6bea','done',0,'{"schema":"rostra.handoff.v1","status":"ok","reason_code":"busy_target_queued","next_action":"none","message":"Queued for ada, because a dialog waits for a person. It goes out by itself when the way is clear.","target":"ada","member_id":"mb-01MAS4VXD9J1CSC7DHW1C4T74F","session_id":null,"item_id":"in-01MAS4VYAG0NGQSQ47GSZD6FK4","route":"inbox_queue","delivery_state":"queued_not_sent","held_because":"dialog_open","session_mutated":false,"prompt_delivered":false,"operation_id":"op-01MAS4VY9ZCMN1Y0MQZW8DBRGW"}');
INSERT INTO "receipts" VALUES(24,'op-01MAS4VYB43DQ6B2DZKSPZ7B9X',1.79828778429326438907e+09,'send','operator','rostra send ada ''<message>'' --execute','be856fdb454d044e8aef60f50f2d0bf670a942c8e98252b75f0a3738f37aeb6e','done',0,'{"schema":"rostra.send.v1","status":"ok","reason_code":"message_stored","next_action":"none","message":"Stored for ada.","target":"ada","member_id":"mb-01MAS4VXD9J1CSC7DHW1C4T74F","cursor":3,"operation_id":"op-01MAS4VYB43DQ6B2DZKSPZ7B9X"}');
INSERT INTO "receipts" VALUES(25,'op-01MAS4VYC5ZNCYB0KNRAV70CV0',1.79828778432562613482e+09,'inbox ack','operator','rostra inbox ack 1 --execute','e9abf7cb8abf0c77e1e24df54d4170dd2034aa709240e45e9fef6760e014e0b0','done',0,'{"schema":"rostra.inbox-ack.v1","status":"ok","reason_code":"mail_acknowledged","next_action":"none","message":"Acknowledged 1 message.","cursor":1,"acknowledged":1,"operation_id":"op-01MAS4VYC5ZNCYB0KNRAV70CV0"}');
INSERT INTO "receipts" VALUES(26,'op-01MAS4VYCBPHB33QEDFMA60KX8',1.79828778433182358744e+09,'task close','operator','rostra task close 5 --summary ''Too early.'' --execute','d3b466eb485bec425d7aa25252c0f73425aff199084d005b03f2e6fabf88b4dd','refused',5,'{"schema":"rostra.task-close.v1","status":"blocked","reason_code":"wrong_task_state","next_action":"inspect_task","message":"Task 5 is open, not submitted. Only a submitted task can be closed; see also `rostra task cancel`.","task_id":"tk-01MAS4VTJMNC3VZM5432QVZ8D3","state":"open","operation_id":"op-01MAS4VYCBPHB33QEDFMA60KX8"}');
INSERT INTO "receipts" VALUES(27,'op-01MAS4VYCQEXQNJ31V8QPBB3T7',1.79828778434365892406e+09,'run drive','operator','rostra run drive --coding-agent standin --execute','a138c1bf81392ae574b80504a3dd62d02472aa19d8af1407f5d86577b8833858','done',0,'{"schema":"rostra.run-drive.v1","status":"ok","reason_code":"drive_started","next_action":"observe_run","message":"The autopilot is on, with 3 unfinished tasks. Watch it in `rostra map`.","run_id":"rn-01MAS4VTDQ6HZSY706D1F4B7QJ","state":"driving","since":1798287784.3468723,"summary":"1 of 4 tasks closed","coding_agent":"standin","counts":{"open":1,"in_progress":1,"submitted":1,"closed":1,"canceled":1},"parked":[],"obstacles":[],"operation_id":"op-01MAS4VYCQEXQNJ31V8QPBB3T7"}');
INSERT INTO "receipts" VALUES(28,'op-01MAS4VYDC5E396CKV28MYM0VY',1.79828778436459183693e+09,'stop','operator','rostra stop --execute','ced5936fd217c0d10b4452ae8f62f6498d937f6ae5f4cd11625f5429626e9e3c','done',0,'{"schema":"rostra.stop.v1","status":"ok","reason_code":"run_stopped","next_action":"none","message":"Stopped 3 members. Go on later with `rostra run recover rn-01MAS4VTDQ6HZSY706D1F4B7QJ --reason TEXT -x`.","run_id":"rn-01MAS4VTDQ6HZSY706D1F4B7QJ","state":"stopped","stopped":["worker-2","worker-3","ada"],"session_mutated":true,"operation_id":"op-01MAS4VYDC5E396CKV28MYM0VY"}');
CREATE TABLE run_projects (
    run_id TEXT NOT NULL,
    alias TEXT NOT NULL,
    root TEXT NOT NULL,
    target TEXT,
    leased INTEGER NOT NULL,
    PRIMARY KEY (run_id, root),
    UNIQUE (run_id, alias)
);
INSERT INTO "run_projects" VALUES('rn-01MAS4VTDQ6HZSY706D1F4B7QJ','repo','/srv/shop','main',0);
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
INSERT INTO "runs" VALUES('rn-01MAS4VTDQ6HZSY706D1F4B7QJ','/srv/shop','stopped',1.79828778027978491787e+09,1.7982877845338845253e+09,NULL,'{"archetype":null,"limits":{},"without_roles":[]}','58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28','0.2.0 7de09fc0 c51ba48a','{"archetype":null,"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}},"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3},"fingerprint":"58a49d55465d9c002068f33ce77cedef28e259e96b79470fd37e6d58bd275c28","covered":{"limits":{"concurrent":8,"per_run":200,"spawns_per_minute":30},"drive":{"idle_seconds":60.0,"attempts":3},"roles":{"lead":{"capabilities":["task:*","spawn:worker","spawn:reviewer","workspace:*","send:*","fleet:read","member:read","member:handoff","run:read","project:attach"],"permissions":"workspace-write","worktree":false,"backends":[],"model":null,"instructions":""},"worker":{"capabilities":["task:read","assignment:finish","workspace:read","workspace:commit","workspace:sync","send:lead","run:read"],"permissions":"workspace-write","worktree":true,"backends":[],"model":null,"instructions":""},"reviewer":{"capabilities":["task:read","assignment:finish","workspace:read","send:*","run:read"],"permissions":"read-only","worktree":false,"backends":[],"model":null,"instructions":""}}}}');
CREATE TABLE setbacks (
    cause TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    at REAL NOT NULL,
    evidence TEXT NOT NULL,
    operation_id TEXT NOT NULL,
    counted INTEGER NOT NULL
);
INSERT INTO "setbacks" VALUES('idle:mb-01MAS4VWJKQ023RMSPCS43RR05','tk-01MAS4VTG534BG44WSFR1BNGWH','idle',1.79828778454679322242e+09,'It was idle.','op-01MAS4VYK2TQ01V6Z88RP4SJ4V',1);
CREATE TABLE snoozes (
    id TEXT PRIMARY KEY,
    until REAL NOT NULL
);
INSERT INTO "snoozes" VALUES('cleanable',1.79829138453886961941e+09);
CREATE TABLE spawns (
    run_id TEXT NOT NULL,
    member_id TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "spawns" VALUES('rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VTQ19PQ99NB91V3Y15T1',1.79828778058500051502e+09);
INSERT INTO "spawns" VALUES('rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VVVW9Z16PGP54G6V15Q4',1.79828778175952959058e+09);
INSERT INTO "spawns" VALUES('rn-01MAS4VTDQ6HZSY706D1F4B7QJ','mb-01MAS4VWJKQ023RMSPCS43RR05',1.7982877824866988659e+09);
CREATE TABLE task_edges (
    task_id TEXT NOT NULL,
    after_id TEXT NOT NULL,
    PRIMARY KEY (task_id, after_id)
) WITHOUT ROWID;
INSERT INTO "task_edges" VALUES('tk-01MAS4VTJMNC3VZM5432QVZ8D3','tk-01MAS4VTETV4XY64QBZ9ZX8TRW');
INSERT INTO "task_edges" VALUES('tk-01MAS4VTJMNC3VZM5432QVZ8D3','tk-01MAS4VTG534BG44WSFR1BNGWH');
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
INSERT INTO "tasks" VALUES('tk-01MAS4VTDTRPZSCTXZ1YQBXFZF','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',1,NULL,'Add the cart','Shop','/srv/shop','closed',0,0,'as-01MAS4VTQ19PQ99NB91V3Y15T2','operator','op-01MAS4VTDN661JHZ4N647TYDZ3',1.79828778028205347062e+09,1.79828778161237049101e+09,1.79828778161224985118e+09,'The cart is in.',NULL,'Add the cart.
It''s ''quoted'', and has tests.');
INSERT INTO "tasks" VALUES('tk-01MAS4VTETV4XY64QBZ9ZX8TRW','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',2,NULL,'Price in €','Shop','/srv/shop','submitted',0,0,'as-01MAS4VVVW9Z16PGP54G6V15Q5','operator','op-01MAS4VTEDTQ4CZYKVQSEEDRPZ',1.79828778031426739694e+09,1.79828778324253869052e+09,NULL,NULL,NULL,'Price in €.
It''s ''quoted'', and has tests.');
INSERT INTO "tasks" VALUES('tk-01MAS4VTG534BG44WSFR1BNGWH','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',3,NULL,'Round the total','Shop','/srv/shop','in_progress',0,0,'as-01MAS4VWJKQ023RMSPCS43RR06','operator','op-01MAS4VTFKR395M5F6CCDH658K',1.79828778035709691048e+09,1.79828778248597216608e+09,NULL,NULL,NULL,'Round the total.
It''s ''quoted'', and has tests.');
INSERT INTO "tasks" VALUES('tk-01MAS4VTHGHBNSAE8G3K3K8FGD','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',4,NULL,'Drop the fax','Shop','/srv/shop','canceled',0,0,NULL,'operator','op-01MAS4VTH24YENPRWQA9AQBAQ6',1.79828778040097236627e+09,1.79828778049680233002e+09,1.79828778049669528006e+09,'No one has one.',NULL,'Drop the fax.
It''s ''quoted'', and has tests.');
INSERT INTO "tasks" VALUES('tk-01MAS4VTJMNC3VZM5432QVZ8D3','rn-01MAS4VTDQ6HZSY706D1F4B7QJ',5,NULL,'Ship it',NULL,'/srv/shop','open',2,0,NULL,'operator','op-01MAS4VTJ7DJ723BDPVXQPS599',1.79828778043696165087e+09,1.79828778043696165087e+09,NULL,NULL,NULL,'');
CREATE TABLE trusted_workspaces (
    project TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    at REAL NOT NULL
);
INSERT INTO "trusted_workspaces" VALUES('/srv/shop','2725db55d5b2cbdf6a642a577b9f0c49c412e41090c2160c08504b78b5e73117',1.79828778012244343753e+09);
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
INSERT INTO "worktrees" VALUES('wt-01MAS4VTQ0CDY8EQ1BHW868GHG','/srv/shop','worker-1','/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-1','work','rostra/worker-1','a8c035bfc51f2e19f322d8fd9aa5d5572d80d68a','main',20000,1.79828778057707667353e+09,'mb-01MAS4VTQ19PQ99NB91V3Y15T1','ready',1.79828778064311122896e+09,'[]',NULL,'[]',NULL,0.0,0.0,0,'rn-01MAS4VTDQ6HZSY706D1F4B7QJ','tk-01MAS4VTDTRPZSCTXZ1YQBXFZF',0,'05a2c2559551488c2a74674beecfc20245c0180f','05a2c2559551488c2a74674beecfc20245c0180f','05a2c2559551488c2a74674beecfc20245c0180f','{"verdict":"passed","tree":"3387dcd87dcf612df74e4c88c201c7f205a176e2","target_commit":"a8c035bfc51f2e19f322d8fd9aa5d5572d80d68a","command":"echo checked","at":1798287781.530139,"output":"checked\n"}');
INSERT INTO "worktrees" VALUES('wt-01MAS4VVVVKFR8E93E9Z868AFQ','/srv/shop','worker-2','/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-2','work','rostra/worker-2','05a2c2559551488c2a74674beecfc20245c0180f','main',20010,1.79828778175617170339e+09,'mb-01MAS4VVVW9Z16PGP54G6V15Q4','ready',1.79828778178432941436e+09,'[]',NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MAS4VTDQ6HZSY706D1F4B7QJ','tk-01MAS4VTETV4XY64QBZ9ZX8TRW',1,'ab290e41557d75aba4a42ac2225ed3b60c5d7945',NULL,NULL,NULL);
INSERT INTO "worktrees" VALUES('wt-01MAS4VWJJJAQMXBWBESRHE6Y2','/srv/shop','worker-3','/srv/home/.local/state/rostra/store-files/worktrees/repo-2a2b/worker-3','work','rostra/worker-3','05a2c2559551488c2a74674beecfc20245c0180f','main',20020,1.79828778248325538632e+09,'mb-01MAS4VWJKQ023RMSPCS43RR05','ready',1.79828778250678491591e+09,'[]',NULL,'["price.py"]',NULL,0.0,0.0,0,'rn-01MAS4VTDQ6HZSY706D1F4B7QJ','tk-01MAS4VTG534BG44WSFR1BNGWH',1,NULL,NULL,NULL,NULL);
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
