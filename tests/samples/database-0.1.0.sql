BEGIN TRANSACTION;
CREATE TABLE "auth_group" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(150) NOT NULL UNIQUE);
CREATE TABLE "auth_group_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "auth_permission" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "content_type_id" integer NOT NULL REFERENCES "django_content_type" ("id") DEFERRABLE INITIALLY DEFERRED, "codename" varchar(100) NOT NULL, "name" varchar(255) NOT NULL);
INSERT INTO "auth_permission" VALUES(1,1,'add_permission','Can add permission');
INSERT INTO "auth_permission" VALUES(2,1,'change_permission','Can change permission');
INSERT INTO "auth_permission" VALUES(3,1,'delete_permission','Can delete permission');
INSERT INTO "auth_permission" VALUES(4,1,'view_permission','Can view permission');
INSERT INTO "auth_permission" VALUES(5,2,'add_group','Can add group');
INSERT INTO "auth_permission" VALUES(6,2,'change_group','Can change group');
INSERT INTO "auth_permission" VALUES(7,2,'delete_group','Can delete group');
INSERT INTO "auth_permission" VALUES(8,2,'view_group','Can view group');
INSERT INTO "auth_permission" VALUES(9,3,'add_user','Can add user');
INSERT INTO "auth_permission" VALUES(10,3,'change_user','Can change user');
INSERT INTO "auth_permission" VALUES(11,3,'delete_user','Can delete user');
INSERT INTO "auth_permission" VALUES(12,3,'view_user','Can view user');
INSERT INTO "auth_permission" VALUES(13,4,'add_contenttype','Can add content type');
INSERT INTO "auth_permission" VALUES(14,4,'change_contenttype','Can change content type');
INSERT INTO "auth_permission" VALUES(15,4,'delete_contenttype','Can delete content type');
INSERT INTO "auth_permission" VALUES(16,4,'view_contenttype','Can view content type');
INSERT INTO "auth_permission" VALUES(17,5,'add_session','Can add session');
INSERT INTO "auth_permission" VALUES(18,5,'change_session','Can change session');
INSERT INTO "auth_permission" VALUES(19,5,'delete_session','Can delete session');
INSERT INTO "auth_permission" VALUES(20,5,'view_session','Can view session');
INSERT INTO "auth_permission" VALUES(21,6,'add_campaign','Can add campaign');
INSERT INTO "auth_permission" VALUES(22,6,'change_campaign','Can change campaign');
INSERT INTO "auth_permission" VALUES(23,6,'delete_campaign','Can delete campaign');
INSERT INTO "auth_permission" VALUES(24,6,'view_campaign','Can view campaign');
INSERT INTO "auth_permission" VALUES(25,7,'add_gamesession','Can add game session');
INSERT INTO "auth_permission" VALUES(26,7,'change_gamesession','Can change game session');
INSERT INTO "auth_permission" VALUES(27,7,'delete_gamesession','Can delete game session');
INSERT INTO "auth_permission" VALUES(28,7,'view_gamesession','Can view game session');
INSERT INTO "auth_permission" VALUES(29,8,'add_prompt','Can add prompt');
INSERT INTO "auth_permission" VALUES(30,8,'change_prompt','Can change prompt');
INSERT INTO "auth_permission" VALUES(31,8,'delete_prompt','Can delete prompt');
INSERT INTO "auth_permission" VALUES(32,8,'view_prompt','Can view prompt');
INSERT INTO "auth_permission" VALUES(33,9,'add_seat','Can add seat');
INSERT INTO "auth_permission" VALUES(34,9,'change_seat','Can change seat');
INSERT INTO "auth_permission" VALUES(35,9,'delete_seat','Can delete seat');
INSERT INTO "auth_permission" VALUES(36,9,'view_seat','Can view seat');
INSERT INTO "auth_permission" VALUES(37,10,'add_entry','Can add entry');
INSERT INTO "auth_permission" VALUES(38,10,'change_entry','Can change entry');
INSERT INTO "auth_permission" VALUES(39,10,'delete_entry','Can delete entry');
INSERT INTO "auth_permission" VALUES(40,10,'view_entry','Can view entry');
INSERT INTO "auth_permission" VALUES(41,11,'add_savedroll','Can add saved roll');
INSERT INTO "auth_permission" VALUES(42,11,'change_savedroll','Can change saved roll');
INSERT INTO "auth_permission" VALUES(43,11,'delete_savedroll','Can delete saved roll');
INSERT INTO "auth_permission" VALUES(44,11,'view_savedroll','Can view saved roll');
INSERT INTO "auth_permission" VALUES(45,12,'add_stamp','Can add stamp');
INSERT INTO "auth_permission" VALUES(46,12,'change_stamp','Can change stamp');
INSERT INTO "auth_permission" VALUES(47,12,'delete_stamp','Can delete stamp');
INSERT INTO "auth_permission" VALUES(48,12,'view_stamp','Can view stamp');
INSERT INTO "auth_permission" VALUES(49,13,'add_seattoken','Can add seat token');
INSERT INTO "auth_permission" VALUES(50,13,'change_seattoken','Can change seat token');
INSERT INTO "auth_permission" VALUES(51,13,'delete_seattoken','Can delete seat token');
INSERT INTO "auth_permission" VALUES(52,13,'view_seattoken','Can view seat token');
INSERT INTO "auth_permission" VALUES(53,14,'add_character','Can add character');
INSERT INTO "auth_permission" VALUES(54,14,'change_character','Can change character');
INSERT INTO "auth_permission" VALUES(55,14,'delete_character','Can delete character');
INSERT INTO "auth_permission" VALUES(56,14,'view_character','Can view character');
INSERT INTO "auth_permission" VALUES(57,15,'add_background','Can add background');
INSERT INTO "auth_permission" VALUES(58,15,'change_background','Can change background');
INSERT INTO "auth_permission" VALUES(59,15,'delete_background','Can delete background');
INSERT INTO "auth_permission" VALUES(60,15,'view_background','Can view background');
INSERT INTO "auth_permission" VALUES(61,16,'add_condition','Can add condition');
INSERT INTO "auth_permission" VALUES(62,16,'change_condition','Can change condition');
INSERT INTO "auth_permission" VALUES(63,16,'delete_condition','Can delete condition');
INSERT INTO "auth_permission" VALUES(64,16,'view_condition','Can view condition');
INSERT INTO "auth_permission" VALUES(65,17,'add_draft','Can add draft');
INSERT INTO "auth_permission" VALUES(66,17,'change_draft','Can change draft');
INSERT INTO "auth_permission" VALUES(67,17,'delete_draft','Can delete draft');
INSERT INTO "auth_permission" VALUES(68,17,'view_draft','Can view draft');
INSERT INTO "auth_permission" VALUES(69,18,'add_feat','Can add feat');
INSERT INTO "auth_permission" VALUES(70,18,'change_feat','Can change feat');
INSERT INTO "auth_permission" VALUES(71,18,'delete_feat','Can delete feat');
INSERT INTO "auth_permission" VALUES(72,18,'view_feat','Can view feat');
INSERT INTO "auth_permission" VALUES(73,19,'add_flipweapon','Can add flip weapon');
INSERT INTO "auth_permission" VALUES(74,19,'change_flipweapon','Can change flip weapon');
INSERT INTO "auth_permission" VALUES(75,19,'delete_flipweapon','Can delete flip weapon');
INSERT INTO "auth_permission" VALUES(76,19,'view_flipweapon','Can view flip weapon');
INSERT INTO "auth_permission" VALUES(77,20,'add_invention','Can add invention');
INSERT INTO "auth_permission" VALUES(78,20,'change_invention','Can change invention');
INSERT INTO "auth_permission" VALUES(79,20,'delete_invention','Can delete invention');
INSERT INTO "auth_permission" VALUES(80,20,'view_invention','Can view invention');
INSERT INTO "auth_permission" VALUES(81,21,'add_item','Can add item');
INSERT INTO "auth_permission" VALUES(82,21,'change_item','Can change item');
INSERT INTO "auth_permission" VALUES(83,21,'delete_item','Can delete item');
INSERT INTO "auth_permission" VALUES(84,21,'view_item','Can view item');
INSERT INTO "auth_permission" VALUES(85,22,'add_orb','Can add orb');
INSERT INTO "auth_permission" VALUES(86,22,'change_orb','Can change orb');
INSERT INTO "auth_permission" VALUES(87,22,'delete_orb','Can delete orb');
INSERT INTO "auth_permission" VALUES(88,22,'view_orb','Can view orb');
INSERT INTO "auth_permission" VALUES(89,23,'add_skill','Can add skill');
INSERT INTO "auth_permission" VALUES(90,23,'change_skill','Can change skill');
INSERT INTO "auth_permission" VALUES(91,23,'delete_skill','Can delete skill');
INSERT INTO "auth_permission" VALUES(92,23,'view_skill','Can view skill');
INSERT INTO "auth_permission" VALUES(93,24,'add_stat','Can add stat');
INSERT INTO "auth_permission" VALUES(94,24,'change_stat','Can change stat');
INSERT INTO "auth_permission" VALUES(95,24,'delete_stat','Can delete stat');
INSERT INTO "auth_permission" VALUES(96,24,'view_stat','Can view stat');
INSERT INTO "auth_permission" VALUES(97,25,'add_tale','Can add tale');
INSERT INTO "auth_permission" VALUES(98,25,'change_tale','Can change tale');
INSERT INTO "auth_permission" VALUES(99,25,'delete_tale','Can delete tale');
INSERT INTO "auth_permission" VALUES(100,25,'view_tale','Can view tale');
INSERT INTO "auth_permission" VALUES(101,26,'add_template','Can add template');
INSERT INTO "auth_permission" VALUES(102,26,'change_template','Can change template');
INSERT INTO "auth_permission" VALUES(103,26,'delete_template','Can delete template');
INSERT INTO "auth_permission" VALUES(104,26,'view_template','Can view template');
INSERT INTO "auth_permission" VALUES(105,27,'add_ability','Can add ability');
INSERT INTO "auth_permission" VALUES(106,27,'change_ability','Can change ability');
INSERT INTO "auth_permission" VALUES(107,27,'delete_ability','Can delete ability');
INSERT INTO "auth_permission" VALUES(108,27,'view_ability','Can view ability');
INSERT INTO "auth_permission" VALUES(109,28,'add_fight','Can add fight');
INSERT INTO "auth_permission" VALUES(110,28,'change_fight','Can change fight');
INSERT INTO "auth_permission" VALUES(111,28,'delete_fight','Can delete fight');
INSERT INTO "auth_permission" VALUES(112,28,'view_fight','Can view fight');
INSERT INTO "auth_permission" VALUES(113,29,'add_place','Can add place');
INSERT INTO "auth_permission" VALUES(114,29,'change_place','Can change place');
INSERT INTO "auth_permission" VALUES(115,29,'delete_place','Can delete place');
INSERT INTO "auth_permission" VALUES(116,29,'view_place','Can view place');
INSERT INTO "auth_permission" VALUES(117,30,'add_pool','Can add pool');
INSERT INTO "auth_permission" VALUES(118,30,'change_pool','Can change pool');
INSERT INTO "auth_permission" VALUES(119,30,'delete_pool','Can delete pool');
INSERT INTO "auth_permission" VALUES(120,30,'view_pool','Can view pool');
INSERT INTO "auth_permission" VALUES(121,31,'add_profile','Can add profile');
INSERT INTO "auth_permission" VALUES(122,31,'change_profile','Can change profile');
INSERT INTO "auth_permission" VALUES(123,31,'delete_profile','Can delete profile');
INSERT INTO "auth_permission" VALUES(124,31,'view_profile','Can view profile');
INSERT INTO "auth_permission" VALUES(125,32,'add_brew','Can add brew');
INSERT INTO "auth_permission" VALUES(126,32,'change_brew','Can change brew');
INSERT INTO "auth_permission" VALUES(127,32,'delete_brew','Can delete brew');
INSERT INTO "auth_permission" VALUES(128,32,'view_brew','Can view brew');
INSERT INTO "auth_permission" VALUES(129,33,'add_ritual','Can add ritual');
INSERT INTO "auth_permission" VALUES(130,33,'change_ritual','Can change ritual');
INSERT INTO "auth_permission" VALUES(131,33,'delete_ritual','Can delete ritual');
INSERT INTO "auth_permission" VALUES(132,33,'view_ritual','Can view ritual');
INSERT INTO "auth_permission" VALUES(133,34,'add_spell','Can add spell');
INSERT INTO "auth_permission" VALUES(134,34,'change_spell','Can change spell');
INSERT INTO "auth_permission" VALUES(135,34,'delete_spell','Can delete spell');
INSERT INTO "auth_permission" VALUES(136,34,'view_spell','Can view spell');
INSERT INTO "auth_permission" VALUES(137,35,'add_trait','Can add trait');
INSERT INTO "auth_permission" VALUES(138,35,'change_trait','Can change trait');
INSERT INTO "auth_permission" VALUES(139,35,'delete_trait','Can delete trait');
INSERT INTO "auth_permission" VALUES(140,35,'view_trait','Can view trait');
INSERT INTO "auth_permission" VALUES(141,36,'add_hex','Can add hex');
INSERT INTO "auth_permission" VALUES(142,36,'change_hex','Can change hex');
INSERT INTO "auth_permission" VALUES(143,36,'delete_hex','Can delete hex');
INSERT INTO "auth_permission" VALUES(144,36,'view_hex','Can view hex');
INSERT INTO "auth_permission" VALUES(145,37,'add_battle','Can add battle');
INSERT INTO "auth_permission" VALUES(146,37,'change_battle','Can change battle');
INSERT INTO "auth_permission" VALUES(147,37,'delete_battle','Can delete battle');
INSERT INTO "auth_permission" VALUES(148,37,'view_battle','Can view battle');
INSERT INTO "auth_permission" VALUES(149,38,'add_side','Can add side');
INSERT INTO "auth_permission" VALUES(150,38,'change_side','Can change side');
INSERT INTO "auth_permission" VALUES(151,38,'delete_side','Can delete side');
INSERT INTO "auth_permission" VALUES(152,38,'view_side','Can view side');
INSERT INTO "auth_permission" VALUES(153,39,'add_order','Can add order');
INSERT INTO "auth_permission" VALUES(154,39,'change_order','Can change order');
INSERT INTO "auth_permission" VALUES(155,39,'delete_order','Can delete order');
INSERT INTO "auth_permission" VALUES(156,39,'view_order','Can view order');
INSERT INTO "auth_permission" VALUES(157,40,'add_commitment','Can add commitment');
INSERT INTO "auth_permission" VALUES(158,40,'change_commitment','Can change commitment');
INSERT INTO "auth_permission" VALUES(159,40,'delete_commitment','Can delete commitment');
INSERT INTO "auth_permission" VALUES(160,40,'view_commitment','Can view commitment');
INSERT INTO "auth_permission" VALUES(161,41,'add_tournament','Can add tournament');
INSERT INTO "auth_permission" VALUES(162,41,'change_tournament','Can change tournament');
INSERT INTO "auth_permission" VALUES(163,41,'delete_tournament','Can delete tournament');
INSERT INTO "auth_permission" VALUES(164,41,'view_tournament','Can view tournament');
INSERT INTO "auth_permission" VALUES(165,42,'add_entrant','Can add entrant');
INSERT INTO "auth_permission" VALUES(166,42,'change_entrant','Can change entrant');
INSERT INTO "auth_permission" VALUES(167,42,'delete_entrant','Can delete entrant');
INSERT INTO "auth_permission" VALUES(168,42,'view_entrant','Can view entrant');
INSERT INTO "auth_permission" VALUES(169,43,'add_clock','Can add clock');
INSERT INTO "auth_permission" VALUES(170,43,'change_clock','Can change clock');
INSERT INTO "auth_permission" VALUES(171,43,'delete_clock','Can delete clock');
INSERT INTO "auth_permission" VALUES(172,43,'view_clock','Can view clock');
INSERT INTO "auth_permission" VALUES(173,44,'add_contract','Can add contract');
INSERT INTO "auth_permission" VALUES(174,44,'change_contract','Can change contract');
INSERT INTO "auth_permission" VALUES(175,44,'delete_contract','Can delete contract');
INSERT INTO "auth_permission" VALUES(176,44,'view_contract','Can view contract');
INSERT INTO "auth_permission" VALUES(177,45,'add_debt','Can add debt');
INSERT INTO "auth_permission" VALUES(178,45,'change_debt','Can change debt');
INSERT INTO "auth_permission" VALUES(179,45,'delete_debt','Can delete debt');
INSERT INTO "auth_permission" VALUES(180,45,'view_debt','Can view debt');
INSERT INTO "auth_permission" VALUES(181,46,'add_door','Can add door');
INSERT INTO "auth_permission" VALUES(182,46,'change_door','Can change door');
INSERT INTO "auth_permission" VALUES(183,46,'delete_door','Can delete door');
INSERT INTO "auth_permission" VALUES(184,46,'view_door','Can view door');
INSERT INTO "auth_permission" VALUES(185,47,'add_job','Can add job');
INSERT INTO "auth_permission" VALUES(186,47,'change_job','Can change job');
INSERT INTO "auth_permission" VALUES(187,47,'delete_job','Can delete job');
INSERT INTO "auth_permission" VALUES(188,47,'view_job','Can view job');
INSERT INTO "auth_permission" VALUES(189,48,'add_lodging','Can add lodging');
INSERT INTO "auth_permission" VALUES(190,48,'change_lodging','Can change lodging');
INSERT INTO "auth_permission" VALUES(191,48,'delete_lodging','Can delete lodging');
INSERT INTO "auth_permission" VALUES(192,48,'view_lodging','Can view lodging');
INSERT INTO "auth_permission" VALUES(193,49,'add_note','Can add note');
INSERT INTO "auth_permission" VALUES(194,49,'change_note','Can change note');
INSERT INTO "auth_permission" VALUES(195,49,'delete_note','Can delete note');
INSERT INTO "auth_permission" VALUES(196,49,'view_note','Can view note');
INSERT INTO "auth_permission" VALUES(197,50,'add_points','Can add points');
INSERT INTO "auth_permission" VALUES(198,50,'change_points','Can change points');
INSERT INTO "auth_permission" VALUES(199,50,'delete_points','Can delete points');
INSERT INTO "auth_permission" VALUES(200,50,'view_points','Can view points');
INSERT INTO "auth_permission" VALUES(201,51,'add_randomtable','Can add random table');
INSERT INTO "auth_permission" VALUES(202,51,'change_randomtable','Can change random table');
INSERT INTO "auth_permission" VALUES(203,51,'delete_randomtable','Can delete random table');
INSERT INTO "auth_permission" VALUES(204,51,'view_randomtable','Can view random table');
INSERT INTO "auth_permission" VALUES(205,52,'add_realm','Can add realm');
INSERT INTO "auth_permission" VALUES(206,52,'change_realm','Can change realm');
INSERT INTO "auth_permission" VALUES(207,52,'delete_realm','Can delete realm');
INSERT INTO "auth_permission" VALUES(208,52,'view_realm','Can view realm');
INSERT INTO "auth_permission" VALUES(209,53,'add_request','Can add request');
INSERT INTO "auth_permission" VALUES(210,53,'change_request','Can change request');
INSERT INTO "auth_permission" VALUES(211,53,'delete_request','Can delete request');
INSERT INTO "auth_permission" VALUES(212,53,'view_request','Can view request');
INSERT INTO "auth_permission" VALUES(213,54,'add_spare','Can add spare');
INSERT INTO "auth_permission" VALUES(214,54,'change_spare','Can change spare');
INSERT INTO "auth_permission" VALUES(215,54,'delete_spare','Can delete spare');
INSERT INTO "auth_permission" VALUES(216,54,'view_spare','Can view spare');
CREATE TABLE "auth_user" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "password" varchar(128) NOT NULL, "last_login" datetime NULL, "is_superuser" bool NOT NULL, "username" varchar(150) NOT NULL UNIQUE, "last_name" varchar(150) NOT NULL, "email" varchar(254) NOT NULL, "is_staff" bool NOT NULL, "is_active" bool NOT NULL, "date_joined" datetime NOT NULL, "first_name" varchar(150) NOT NULL);
CREATE TABLE "auth_user_groups" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "auth_user_user_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "characters_ability" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "slug" varchar(32) NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "ability_key_is_unique" UNIQUE ("campaign_id", "key"));
CREATE TABLE "characters_background" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "first_skill" varchar(32) NOT NULL, "second_skill" varchar(32) NOT NULL, "bonus" smallint NOT NULL, "hp" smallint unsigned NOT NULL CHECK ("hp" >= 0), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "background_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "background_skills_differ" CHECK (("first_skill" = '' OR NOT ("first_skill" = ("second_skill")))));
INSERT INTO "characters_background" VALUES(1,'12534d48907c9281','Drover','You have talked four hundred geese across a county.','ours','animals','foraging',2,0,1,1);
INSERT INTO "characters_background" VALUES(2,'5c596b38cd975469','Tomb Robber','You read the curse first. That is what makes you a professional.','ours','climbing','folklore',2,0,1,1);
INSERT INTO "characters_background" VALUES(3,'fe08597e9c5c5848','Millwright','You know what makes a wheel turn, and what it is like under one.','ours','tinkering','swimming',2,0,1,2);
INSERT INTO "characters_background" VALUES(4,'81c1fa547b9f5691','Chimney Sweep','You have been inside all the best houses, by the worst door.','ours','climbing','searching',2,0,1,2);
INSERT INTO "characters_background" VALUES(5,'b03c105271cca996','Stargazer','You foretold your patron''s death, and left the night before.','ours','astral-magic','languages',2,0,1,3);
INSERT INTO "characters_background" VALUES(6,'a15a93bdb5b78f34','Chimney Sweep','You have been inside all the best houses, by the worst door.','ours','climbing','searching',2,0,1,3);
CREATE TABLE "characters_brew" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "catalogue" varchar(60) NOT NULL, "replaces" varchar(60) NOT NULL, "written" text NOT NULL CHECK ((JSON_VALID("written") OR "written" IS NULL)), "hidden" bool NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "brew_key_is_unique" UNIQUE ("campaign_id", "key"));
CREATE TABLE "characters_character" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "hp" integer unsigned NOT NULL CHECK ("hp" >= 0), "extra_hp" integer NOT NULL, "level" smallint unsigned NOT NULL CHECK ("level" >= 0), "money" bigint unsigned NOT NULL CHECK ("money" >= 0), "notes" text NOT NULL, "retired" bool NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "seat_id" bigint NOT NULL REFERENCES "play_seat" ("id") DEFERRABLE INITIALLY DEFERRED, "dead" bool NOT NULL, "nature" varchar(8) NOT NULL, "partner" varchar(16) NOT NULL, "shown" bool NOT NULL, CONSTRAINT "character_key_is_unique" UNIQUE ("campaign_id", "key"));
INSERT INTO "characters_character" VALUES(1,'ac995015f1bcc0dc','Idony Marl',8,0,1,150,'',0,1,2,0,'person','',0);
INSERT INTO "characters_character" VALUES(2,'3b5089534b2d9568','Bram Tallow',5,0,1,170,'',0,1,3,0,'person','',0);
INSERT INTO "characters_character" VALUES(3,'81b028d6cf32ae8d','Quill Halfpenny',6,0,1,80,'',0,1,4,0,'person','',0);
INSERT INTO "characters_character" VALUES(4,'3364dac0d97c5dce','Drowned monk',9,0,1,0,'',0,1,1,0,'foe','',0);
CREATE TABLE "characters_condition" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "ends_at" bigint unsigned NULL CHECK ("ends_at" >= 0), "effect" varchar(32) NOT NULL, "source" varchar(16) NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, "amount" integer NOT NULL, "began_on" integer NOT NULL, "helpless" bool NOT NULL, "rounds" integer unsigned NOT NULL CHECK ("rounds" >= 0), CONSTRAINT "condition_key_is_unique" UNIQUE ("campaign_id", "key"));
INSERT INTO "characters_condition" VALUES(2,'bd8aeafcbaeaf8b4','Frightened','You will not go nearer to it of your own accord.','ours',4030,'','',1,1,0,-1,0,0);
CREATE TABLE "characters_draft" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "answers" text NOT NULL CHECK ((JSON_VALID("answers") OR "answers" IS NULL)), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "seat_id" bigint NOT NULL REFERENCES "play_seat" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "draft_key_is_unique" UNIQUE ("campaign_id", "key"));
CREATE TABLE "characters_feat" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "first_skill" varchar(32) NOT NULL, "second_skill" varchar(32) NOT NULL, "bonus" smallint NOT NULL, "hp" smallint unsigned NOT NULL CHECK ("hp" >= 0), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "feat_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "feat_skills_differ" CHECK (("first_skill" = '' OR NOT ("first_skill" = ("second_skill")))));
CREATE TABLE "characters_fight" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "round" integer unsigned NOT NULL CHECK ("round" >= 0), "order" text NOT NULL CHECK ((JSON_VALID("order") OR "order" IS NULL)), "turn" integer unsigned NOT NULL CHECK ("turn" >= 0), "turns_taken" integer unsigned NOT NULL CHECK ("turns_taken" >= 0), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "fight_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "one_fight_at_a_time" UNIQUE ("campaign_id"));
INSERT INTO "characters_fight" VALUES(1,'c89339a21099d097',0,'[]',0,0,1);
CREATE TABLE "characters_flipweapon" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "flipped" bool NOT NULL, "wounds" integer unsigned NOT NULL CHECK ("wounds" >= 0), "front_name" varchar(30) NOT NULL, "front_text" text NOT NULL, "front_damage" varchar(16) NOT NULL, "front_trigger" varchar(16) NOT NULL, "front_cue" varchar(60) NOT NULL, "front_quirk" varchar(16) NOT NULL, "back_name" varchar(30) NOT NULL, "back_text" text NOT NULL, "back_damage" varchar(16) NOT NULL, "back_trigger" varchar(16) NOT NULL, "back_cue" varchar(60) NOT NULL, "back_quirk" varchar(16) NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "flipweapon_key_is_unique" UNIQUE ("campaign_id", "key"));
INSERT INTO "characters_flipweapon" VALUES(1,'bd6ddcef4368e8f7','CRASH // LASH','','post',0,0,'CRASH','A mace whose head is an iron fist. Its hardest blow floors the foe or sends them reeling, whichever they prefer.','ordinary','highest','The foe falls or staggers back, as they choose','none','LASH','A chain whip tipped with an iron hand. Disarm, tangle or trip a foe to haul the two of you together and deal the higher of 2d6.','awkward','snare','One of you is hauled to the other, as the foe chooses','none',1,2);
CREATE TABLE "characters_invention" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "uses" smallint unsigned NOT NULL CHECK ("uses" >= 0), "broken" bool NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "invention_key_is_unique" UNIQUE ("campaign_id", "key"));
CREATE TABLE "characters_item" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "quantity" integer unsigned NOT NULL CHECK ("quantity" >= 0), "damage" varchar(16) NOT NULL, "ranged" bool NOT NULL, "armour" smallint unsigned NOT NULL CHECK ("armour" >= 0), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, "bulk" varchar(8) NOT NULL, "effect" varchar(32) NOT NULL, "dice" varchar(40) NOT NULL, CONSTRAINT "item_key_is_unique" UNIQUE ("campaign_id", "key"));
INSERT INTO "characters_item" VALUES(1,'38b230415c033967','Spear','Keeps the problem six feet away.','ours',1,'ordinary',0,0,1,1,'ordinary','','');
INSERT INTO "characters_item" VALUES(2,'9e2e93849d2c777d','Rations','A day''s bread, cheese and onion each.','ours',3,'none',0,0,1,1,'ordinary','','');
INSERT INTO "characters_item" VALUES(3,'bca62e32bc4033c5','Lockpicks','Hard to explain.','ours',1,'none',0,0,1,1,'ordinary','','');
INSERT INTO "characters_item" VALUES(4,'94d9669ac6076b60','Hatchet','Firewood, doors and arguments.','ours',1,'ordinary',0,0,1,2,'ordinary','','');
INSERT INTO "characters_item" VALUES(5,'6262597d8499eea7','Lantern','With oil for a night.','ours',1,'none',0,0,1,2,'ordinary','','');
INSERT INTO "characters_item" VALUES(6,'fc31783d6b7525c7','Iron spikes','Hold a door shut or a rope fast.','ours',6,'none',0,0,1,2,'ordinary','','');
INSERT INTO "characters_item" VALUES(7,'706b98eb0426e5ba','Sword','Says that you are somebody, or robbed somebody.','ours',1,'ordinary',0,0,1,3,'ordinary','','');
INSERT INTO "characters_item" VALUES(8,'739720d9213a8c6b','Pen and ink','With six sheets of decent paper.','ours',1,'none',0,0,1,3,'ordinary','','');
INSERT INTO "characters_item" VALUES(9,'bd93330c2bbcfe2d','Rations','A day''s bread, cheese and onion each.','ours',3,'none',0,0,1,3,'ordinary','','');
CREATE TABLE "characters_orb" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "domain" varchar(200) NOT NULL, "awake" bool NOT NULL, "wakes_at" bigint unsigned NULL CHECK ("wakes_at" >= 0), "taught" text NOT NULL CHECK ((JSON_VALID("taught") OR "taught" IS NULL)), "gripped" text NOT NULL CHECK ((JSON_VALID("gripped") OR "gripped" IS NULL)), "prisoners" text NOT NULL CHECK ((JSON_VALID("prisoners") OR "prisoners" IS NULL)), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, "power" varchar(32) NOT NULL, CONSTRAINT "orb_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "awake_orb_has_a_power_and_no_alarm" CHECK ((NOT "awake" OR ("wakes_at" IS NULL AND NOT ("power" = '')))));
INSERT INTO "characters_orb" VALUES(1,'596f270b033e91fd','Orb of the Jar','Make a harmless intellect attack. Hit the same creature twice before the orb sleeps, and it is shut in a vessel that you have ready. Opening the vessel, or invoking the orb, lets it out.','post','gaols, snares, what is inside a box',1,NULL,'["ac995015f1bcc0dc"]','[]','[]',1,1,'jar');
INSERT INTO "characters_orb" VALUES(2,'2a13da5a3b3ed529','Unawakened orb','','post','',0,NULL,'[]','[]','[]',1,NULL,'');
CREATE TABLE "characters_place" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "initiative" smallint NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "place_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "one_place_each" UNIQUE ("owner_id"));
INSERT INTO "characters_place" VALUES(1,'960d64a7030be6a6','','','table',5,1,1);
INSERT INTO "characters_place" VALUES(2,'abccbbaa1dcff8f9','','','table',1,1,2);
INSERT INTO "characters_place" VALUES(3,'6c3c5b86884b7df4','','','table',1,1,3);
INSERT INTO "characters_place" VALUES(4,'9d8912bccb299c42','','','table',5,1,4);
CREATE TABLE "characters_pool" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "slug" varchar(32) NOT NULL, "count" integer unsigned NOT NULL CHECK ("count" >= 0), "most" integer unsigned NOT NULL CHECK ("most" >= 0), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "pool_key_is_unique" UNIQUE ("campaign_id", "key"));
CREATE TABLE "characters_profile" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "hp" integer unsigned NOT NULL CHECK ("hp" >= 0), "damage" varchar(40) NOT NULL, "numbers" text NOT NULL CHECK ((JSON_VALID("numbers") OR "numbers" IS NULL)), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "profile_key_is_unique" UNIQUE ("campaign_id", "key"));
INSERT INTO "characters_profile" VALUES(1,'b81081bd82bdf8a1','Drowned monk','','table',9,'1d6','{"skill": 10, "armour": 0}',1,4);
CREATE TABLE "characters_ritual" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "cult" varchar(60) NOT NULL, "spirit" varchar(60) NOT NULL, "hours" smallint unsigned NOT NULL CHECK ("hours" >= 0), "guards_space" bool NOT NULL, "guards_magician" bool NOT NULL, "opens_way" bool NOT NULL, "fixes_terms" bool NOT NULL, "closes_way" bool NOT NULL, "purifies_magician" bool NOT NULL, "purifies_space" bool NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "ritual_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "ritual_has_a_step" CHECK (NOT (NOT "closes_way" AND NOT "fixes_terms" AND NOT "guards_magician" AND NOT "guards_space" AND NOT "opens_way" AND NOT "purifies_magician" AND NOT "purifies_space")));
CREATE TABLE "characters_skill" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "slug" varchar(32) NOT NULL, "first_stat" varchar(32) NOT NULL, "second_stat" varchar(32) NOT NULL, "ranks" smallint NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, "uses" integer unsigned NOT NULL CHECK ("uses" >= 0), CONSTRAINT "skill_key_is_unique" UNIQUE ("campaign_id", "key"));
INSERT INTO "characters_skill" VALUES(1,'88bc00663bb44646','Animals','Calm, ride, drive or second-guess a beast.','post','animals','perception','',4,1,1,0);
INSERT INTO "characters_skill" VALUES(2,'c40f8574483adff6','Archery','Attack with anything shot or thrown.','post','archery','endurance','perception',0,1,1,0);
INSERT INTO "characters_skill" VALUES(3,'5994f0ad94ab28dd','Astral Magic','Divination, and the crafting of spells.','post','astral-magic','perception','tradition',0,1,1,0);
INSERT INTO "characters_skill" VALUES(4,'ca366531050b8a6a','Charismatic Magic','Goetia and theurgy: dealing with spirits low and high.','post','charismatic-magic','appeal','tradition',0,1,1,0);
INSERT INTO "characters_skill" VALUES(5,'934d9cb162d0f642','Climbing','Walls, cliffs, rigging and trees.','post','climbing','dexterity','endurance',0,1,1,0);
INSERT INTO "characters_skill" VALUES(6,'ec5e1db236bb34d2','Earthly Magic','Medicine and natural philosophy.','post','earthly-magic','dexterity','tradition',0,1,1,0);
INSERT INTO "characters_skill" VALUES(7,'0d6a8724b238bc7c','Fighting','Attack hand to hand, armed or not.','ours','fighting','dexterity','endurance',0,1,1,0);
INSERT INTO "characters_skill" VALUES(8,'ac39f0cf25697dcc','Folklore','Know what the old people say about it.','post','folklore','tradition','',6,1,1,0);
INSERT INTO "characters_skill" VALUES(9,'dff244d60e2c6b39','Foraging','Find food, water, shelter and the way home.','ours','foraging','endurance','tradition',0,1,1,0);
INSERT INTO "characters_skill" VALUES(10,'441537e1453a049e','Haggling','Learn what they want, and what they will take.','ours','haggling','appeal','perception',0,1,1,0);
INSERT INTO "characters_skill" VALUES(11,'a0688ac904c47c35','Intimidation','Make the alternative vivid.','ours','intimidation','appeal','endurance',0,1,1,0);
INSERT INTO "characters_skill" VALUES(12,'fbb75a41bb6777e6','Languages','Get the gist of a strange tongue or script.','ours','languages','tradition','',4,1,1,0);
INSERT INTO "characters_skill" VALUES(13,'42548991cb213863','Legerdemain','Purses, locks, cards and cups.','ours','legerdemain','dexterity','',4,1,1,0);
INSERT INTO "characters_skill" VALUES(14,'a762804fb9150cec','Oratory','Move a crowd, a court or a stubborn friend.','ours','oratory','appeal','',6,1,1,0);
INSERT INTO "characters_skill" VALUES(15,'666acc5b0bed8788','Performance','Sing, dance, tumble or pass as someone else.','ours','performance','appeal','dexterity',0,1,1,0);
INSERT INTO "characters_skill" VALUES(16,'ba1f1d5544dcc2d4','Seafaring','Handle a boat and read the weather.','ours','seafaring','endurance','perception',0,1,1,0);
INSERT INTO "characters_skill" VALUES(17,'82d069402656a921','Searching','Find the track, the trap or the loose brick.','ours','searching','perception','',6,1,1,0);
INSERT INTO "characters_skill" VALUES(18,'1f051df8d7a2bbae','Stealth','Go unseen and unheard.','ours','stealth','dexterity','perception',0,1,1,0);
INSERT INTO "characters_skill" VALUES(19,'a4452895b4e82d4e','Swimming','Stay on the right side of the water.','ours','swimming','endurance','',4,1,1,0);
INSERT INTO "characters_skill" VALUES(20,'7b22297f7d8fe8ec','Tinkering','Make, mend, jam or rig a device.','ours','tinkering','dexterity','tradition',0,1,1,0);
INSERT INTO "characters_skill" VALUES(21,'4923d790f54dce81','Animals','Calm, ride, drive or second-guess a beast.','post','animals','perception','',4,1,2,0);
INSERT INTO "characters_skill" VALUES(22,'1899bc7c61f90130','Archery','Attack with anything shot or thrown.','post','archery','endurance','perception',0,1,2,0);
INSERT INTO "characters_skill" VALUES(23,'e4844d2a762d3e30','Astral Magic','Divination, and the crafting of spells.','post','astral-magic','perception','tradition',0,1,2,0);
INSERT INTO "characters_skill" VALUES(24,'3f2e0d06a60f52c7','Charismatic Magic','Goetia and theurgy: dealing with spirits low and high.','post','charismatic-magic','appeal','tradition',0,1,2,0);
INSERT INTO "characters_skill" VALUES(25,'e79e39bbbfc52431','Climbing','Walls, cliffs, rigging and trees.','post','climbing','dexterity','endurance',0,1,2,0);
INSERT INTO "characters_skill" VALUES(26,'1633f7d71f4b2986','Earthly Magic','Medicine and natural philosophy.','post','earthly-magic','dexterity','tradition',0,1,2,0);
INSERT INTO "characters_skill" VALUES(27,'2af69b7040d3858b','Fighting','Attack hand to hand, armed or not.','ours','fighting','dexterity','endurance',0,1,2,0);
INSERT INTO "characters_skill" VALUES(28,'8033a37d8fd0c01d','Folklore','Know what the old people say about it.','post','folklore','tradition','',6,1,2,0);
INSERT INTO "characters_skill" VALUES(29,'1c4d0f6d815115f8','Foraging','Find food, water, shelter and the way home.','ours','foraging','endurance','tradition',0,1,2,0);
INSERT INTO "characters_skill" VALUES(30,'44201ff4b6589af3','Haggling','Learn what they want, and what they will take.','ours','haggling','appeal','perception',0,1,2,0);
INSERT INTO "characters_skill" VALUES(31,'d626a31b1cb061b9','Intimidation','Make the alternative vivid.','ours','intimidation','appeal','endurance',0,1,2,0);
INSERT INTO "characters_skill" VALUES(32,'f42e13ee42995ea4','Languages','Get the gist of a strange tongue or script.','ours','languages','tradition','',4,1,2,0);
INSERT INTO "characters_skill" VALUES(33,'e58762a677fb9ccc','Legerdemain','Purses, locks, cards and cups.','ours','legerdemain','dexterity','',4,1,2,0);
INSERT INTO "characters_skill" VALUES(34,'136ea69e4da52600','Oratory','Move a crowd, a court or a stubborn friend.','ours','oratory','appeal','',6,1,2,0);
INSERT INTO "characters_skill" VALUES(35,'3d158964f6c83465','Performance','Sing, dance, tumble or pass as someone else.','ours','performance','appeal','dexterity',0,1,2,0);
INSERT INTO "characters_skill" VALUES(36,'55174b93b882c038','Seafaring','Handle a boat and read the weather.','ours','seafaring','endurance','perception',0,1,2,0);
INSERT INTO "characters_skill" VALUES(37,'940ceba12f356195','Searching','Find the track, the trap or the loose brick.','ours','searching','perception','',6,1,2,0);
INSERT INTO "characters_skill" VALUES(38,'29dcbea6a8775c61','Stealth','Go unseen and unheard.','ours','stealth','dexterity','perception',0,1,2,0);
INSERT INTO "characters_skill" VALUES(39,'aaf659cf6a9293fb','Swimming','Stay on the right side of the water.','ours','swimming','endurance','',4,1,2,0);
INSERT INTO "characters_skill" VALUES(40,'27577ef372053e4c','Tinkering','Make, mend, jam or rig a device.','ours','tinkering','dexterity','tradition',0,1,2,0);
INSERT INTO "characters_skill" VALUES(41,'c7709cdee936ecd2','Animals','Calm, ride, drive or second-guess a beast.','post','animals','perception','',4,1,3,0);
INSERT INTO "characters_skill" VALUES(42,'c81a165fc5da0bd8','Archery','Attack with anything shot or thrown.','post','archery','endurance','perception',0,1,3,0);
INSERT INTO "characters_skill" VALUES(43,'e88fe7e2bceb24f2','Astral Magic','Divination, and the crafting of spells.','post','astral-magic','perception','tradition',0,1,3,0);
INSERT INTO "characters_skill" VALUES(44,'e8d56d8c801688a1','Charismatic Magic','Goetia and theurgy: dealing with spirits low and high.','post','charismatic-magic','appeal','tradition',0,1,3,0);
INSERT INTO "characters_skill" VALUES(45,'9546a03f6632f06f','Climbing','Walls, cliffs, rigging and trees.','post','climbing','dexterity','endurance',0,1,3,0);
INSERT INTO "characters_skill" VALUES(46,'c0a665e56188303e','Earthly Magic','Medicine and natural philosophy.','post','earthly-magic','dexterity','tradition',0,1,3,0);
INSERT INTO "characters_skill" VALUES(47,'c26fbb5b61467659','Fighting','Attack hand to hand, armed or not.','ours','fighting','dexterity','endurance',0,1,3,0);
INSERT INTO "characters_skill" VALUES(48,'1830d50c2aa82053','Folklore','Know what the old people say about it.','post','folklore','tradition','',6,1,3,0);
INSERT INTO "characters_skill" VALUES(49,'3c4137dc16938ed6','Foraging','Find food, water, shelter and the way home.','ours','foraging','endurance','tradition',0,1,3,0);
INSERT INTO "characters_skill" VALUES(50,'3c376c594bdbdc6c','Haggling','Learn what they want, and what they will take.','ours','haggling','appeal','perception',0,1,3,0);
INSERT INTO "characters_skill" VALUES(51,'a9506d85c694c098','Intimidation','Make the alternative vivid.','ours','intimidation','appeal','endurance',0,1,3,0);
INSERT INTO "characters_skill" VALUES(52,'0dbb1f9db0f4cfd3','Languages','Get the gist of a strange tongue or script.','ours','languages','tradition','',4,1,3,0);
INSERT INTO "characters_skill" VALUES(53,'6a7a1e8568fe7d28','Legerdemain','Purses, locks, cards and cups.','ours','legerdemain','dexterity','',4,1,3,0);
INSERT INTO "characters_skill" VALUES(54,'48aefc0d993aa1fa','Oratory','Move a crowd, a court or a stubborn friend.','ours','oratory','appeal','',6,1,3,0);
INSERT INTO "characters_skill" VALUES(55,'b7aaee7198ed960f','Performance','Sing, dance, tumble or pass as someone else.','ours','performance','appeal','dexterity',0,1,3,0);
INSERT INTO "characters_skill" VALUES(56,'eaa4699477514580','Seafaring','Handle a boat and read the weather.','ours','seafaring','endurance','perception',0,1,3,0);
INSERT INTO "characters_skill" VALUES(57,'5d11e67d0777c31e','Searching','Find the track, the trap or the loose brick.','ours','searching','perception','',6,1,3,0);
INSERT INTO "characters_skill" VALUES(58,'60a47da4575f7b09','Stealth','Go unseen and unheard.','ours','stealth','dexterity','perception',0,1,3,0);
INSERT INTO "characters_skill" VALUES(59,'79cac17b6dc50575','Swimming','Stay on the right side of the water.','ours','swimming','endurance','',4,1,3,0);
INSERT INTO "characters_skill" VALUES(60,'7297566cccae8cd8','Tinkering','Make, mend, jam or rig a device.','ours','tinkering','dexterity','tradition',0,1,3,0);
CREATE TABLE "characters_spell" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "effect" varchar(8) NOT NULL, "dice" varchar(40) NOT NULL, "unlocks" text NOT NULL CHECK ((JSON_VALID("unlocks") OR "unlocks" IS NULL)), "unlocked" smallint unsigned NOT NULL CHECK ("unlocked" >= 0), "casts" integer unsigned NOT NULL CHECK ("casts" >= 0), "progress" integer unsigned NOT NULL CHECK ("progress" >= 0), "dungeons" text NOT NULL CHECK ((JSON_VALID("dungeons") OR "dungeons" IS NULL)), "twists" text NOT NULL CHECK ((JSON_VALID("twists") OR "twists" IS NULL)), "fizzled" bool NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "spell_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "one_spell_of_each_name" UNIQUE ("owner_id", "name"), CONSTRAINT "spell_with_an_effect_has_dice" CHECK (("effect" = 'none' OR NOT ("dice" = ''))));
CREATE TABLE "characters_stat" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "slug" varchar(32) NOT NULL, "score" smallint unsigned NOT NULL CHECK ("score" >= 0), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "stat_key_is_unique" UNIQUE ("campaign_id", "key"));
INSERT INTO "characters_stat" VALUES(1,'7058501f18f55e8e','Appeal','How readily people, and other powers, warm to you.','post','appeal',9,1,1);
INSERT INTO "characters_stat" VALUES(2,'6656915a044bccd7','Dexterity','Quick feet and steady hands.','post','dexterity',7,1,1);
INSERT INTO "characters_stat" VALUES(3,'7a561ad80aea807a','Endurance','Strength, wind and stubbornness.','post','endurance',6,1,1);
INSERT INTO "characters_stat" VALUES(4,'af5f71720db3c488','Perception','What you notice, and how soon.','post','perception',6,1,1);
INSERT INTO "characters_stat" VALUES(5,'a0a5f4b18d0a7d1b','Tradition','What you were taught, and how much of it stuck.','post','tradition',3,1,1);
INSERT INTO "characters_stat" VALUES(6,'c50a912c7c427a6c','Appeal','How readily people, and other powers, warm to you.','post','appeal',7,1,2);
INSERT INTO "characters_stat" VALUES(7,'8292defc5320b3ad','Dexterity','Quick feet and steady hands.','post','dexterity',4,1,2);
INSERT INTO "characters_stat" VALUES(8,'6b6612b4151c6b76','Endurance','Strength, wind and stubbornness.','post','endurance',5,1,2);
INSERT INTO "characters_stat" VALUES(9,'d9964a418676ad78','Perception','What you notice, and how soon.','post','perception',5,1,2);
INSERT INTO "characters_stat" VALUES(10,'bcfbf25447243250','Tradition','What you were taught, and how much of it stuck.','post','tradition',5,1,2);
INSERT INTO "characters_stat" VALUES(11,'15b5e8708869eac9','Appeal','How readily people, and other powers, warm to you.','post','appeal',5,1,3);
INSERT INTO "characters_stat" VALUES(12,'38ac81ff7be2a6e6','Dexterity','Quick feet and steady hands.','post','dexterity',4,1,3);
INSERT INTO "characters_stat" VALUES(13,'c4d55aa2e584f011','Endurance','Strength, wind and stubbornness.','post','endurance',4,1,3);
INSERT INTO "characters_stat" VALUES(14,'a0a4137fd55a6f7f','Perception','What you notice, and how soon.','post','perception',5,1,3);
INSERT INTO "characters_stat" VALUES(15,'35b62db73b5c5014','Tradition','What you were taught, and how much of it stuck.','post','tradition',7,1,3);
CREATE TABLE "characters_tale" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "peril" varchar(200) NOT NULL, "standing" varchar(8) NOT NULL, "point" smallint unsigned NULL CHECK ("point" >= 0), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "tale_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "only_a_pending_tale_has_a_point" CHECK ((("point" IN (4, 5, 6, 8, 9, 10) AND "point" IS NOT NULL AND "standing" = 'pending') OR (NOT ("standing" = 'pending') AND "point" IS NULL))));
INSERT INTO "characters_tale" VALUES(1,'783826118721bc52','Survived A Massacre','Given a minute, you can hide as well as a secret door is hidden.','post','being found','proven',NULL,1,3);
INSERT INTO "characters_tale" VALUES(2,'623278a4d9e85708','Raised By Wolves','No wolf, dog or fox will attack you unless you strike first.','ours','The crypt is flooding','pending',4,1,3);
CREATE TABLE "characters_template" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "first_skill" varchar(32) NOT NULL, "second_skill" varchar(32) NOT NULL, "bonus" smallint NOT NULL, "hp" smallint unsigned NOT NULL CHECK ("hp" >= 0), "track" varchar(32) NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, "stat" varchar(32) NOT NULL, CONSTRAINT "template_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "template_skills_differ" CHECK (("first_skill" = '' OR NOT ("first_skill" = ("second_skill")))));
INSERT INTO "characters_template" VALUES(1,'dea504ee51446415','Orbseeker A','Orb Waker. You smell dormant orbs nearby, and can wake or quiet one in your hand.','post','folklore','searching',1,0,'orbseeker',1,1,'');
INSERT INTO "characters_template" VALUES(2,'814aa4de9bf78075','Orbseeker B','Domain. An awake orb will answer a question within its domain, in three words.','post','astral-magic','swimming',1,0,'orbseeker',1,1,'');
CREATE TABLE "characters_trait" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "slug" varchar(32) NOT NULL, "group" varchar(32) NOT NULL, "count" integer unsigned NOT NULL CHECK ("count" >= 0), "due_at" bigint unsigned NULL CHECK ("due_at" >= 0), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trait_key_is_unique" UNIQUE ("campaign_id", "key"));
CREATE TABLE "django_content_type" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app_label" varchar(100) NOT NULL, "model" varchar(100) NOT NULL);
INSERT INTO "django_content_type" VALUES(1,'auth','permission');
INSERT INTO "django_content_type" VALUES(2,'auth','group');
INSERT INTO "django_content_type" VALUES(3,'auth','user');
INSERT INTO "django_content_type" VALUES(4,'contenttypes','contenttype');
INSERT INTO "django_content_type" VALUES(5,'sessions','session');
INSERT INTO "django_content_type" VALUES(6,'play','campaign');
INSERT INTO "django_content_type" VALUES(7,'play','gamesession');
INSERT INTO "django_content_type" VALUES(8,'play','prompt');
INSERT INTO "django_content_type" VALUES(9,'play','seat');
INSERT INTO "django_content_type" VALUES(10,'play','entry');
INSERT INTO "django_content_type" VALUES(11,'play','savedroll');
INSERT INTO "django_content_type" VALUES(12,'play','stamp');
INSERT INTO "django_content_type" VALUES(13,'play','seattoken');
INSERT INTO "django_content_type" VALUES(14,'characters','character');
INSERT INTO "django_content_type" VALUES(15,'characters','background');
INSERT INTO "django_content_type" VALUES(16,'characters','condition');
INSERT INTO "django_content_type" VALUES(17,'characters','draft');
INSERT INTO "django_content_type" VALUES(18,'characters','feat');
INSERT INTO "django_content_type" VALUES(19,'characters','flipweapon');
INSERT INTO "django_content_type" VALUES(20,'characters','invention');
INSERT INTO "django_content_type" VALUES(21,'characters','item');
INSERT INTO "django_content_type" VALUES(22,'characters','orb');
INSERT INTO "django_content_type" VALUES(23,'characters','skill');
INSERT INTO "django_content_type" VALUES(24,'characters','stat');
INSERT INTO "django_content_type" VALUES(25,'characters','tale');
INSERT INTO "django_content_type" VALUES(26,'characters','template');
INSERT INTO "django_content_type" VALUES(27,'characters','ability');
INSERT INTO "django_content_type" VALUES(28,'characters','fight');
INSERT INTO "django_content_type" VALUES(29,'characters','place');
INSERT INTO "django_content_type" VALUES(30,'characters','pool');
INSERT INTO "django_content_type" VALUES(31,'characters','profile');
INSERT INTO "django_content_type" VALUES(32,'characters','brew');
INSERT INTO "django_content_type" VALUES(33,'characters','ritual');
INSERT INTO "django_content_type" VALUES(34,'characters','spell');
INSERT INTO "django_content_type" VALUES(35,'characters','trait');
INSERT INTO "django_content_type" VALUES(36,'gmtools','hex');
INSERT INTO "django_content_type" VALUES(37,'gmtools','battle');
INSERT INTO "django_content_type" VALUES(38,'gmtools','side');
INSERT INTO "django_content_type" VALUES(39,'gmtools','order');
INSERT INTO "django_content_type" VALUES(40,'gmtools','commitment');
INSERT INTO "django_content_type" VALUES(41,'gmtools','tournament');
INSERT INTO "django_content_type" VALUES(42,'gmtools','entrant');
INSERT INTO "django_content_type" VALUES(43,'gmtools','clock');
INSERT INTO "django_content_type" VALUES(44,'gmtools','contract');
INSERT INTO "django_content_type" VALUES(45,'gmtools','debt');
INSERT INTO "django_content_type" VALUES(46,'gmtools','door');
INSERT INTO "django_content_type" VALUES(47,'gmtools','job');
INSERT INTO "django_content_type" VALUES(48,'gmtools','lodging');
INSERT INTO "django_content_type" VALUES(49,'gmtools','note');
INSERT INTO "django_content_type" VALUES(50,'gmtools','points');
INSERT INTO "django_content_type" VALUES(51,'gmtools','randomtable');
INSERT INTO "django_content_type" VALUES(52,'gmtools','realm');
INSERT INTO "django_content_type" VALUES(53,'gmtools','request');
INSERT INTO "django_content_type" VALUES(54,'gmtools','spare');
CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app" varchar(255) NOT NULL, "name" varchar(255) NOT NULL, "applied" datetime NOT NULL);
INSERT INTO "django_migrations" VALUES(1,'contenttypes','0001_initial','2026-12-26 09:28:20.814501');
INSERT INTO "django_migrations" VALUES(2,'contenttypes','0002_remove_content_type_name','2026-12-26 09:28:20.825850');
INSERT INTO "django_migrations" VALUES(3,'auth','0001_initial','2026-12-26 09:28:20.856353');
INSERT INTO "django_migrations" VALUES(4,'auth','0002_alter_permission_name_max_length','2026-12-26 09:28:20.868303');
INSERT INTO "django_migrations" VALUES(5,'auth','0003_alter_user_email_max_length','2026-12-26 09:28:20.891484');
INSERT INTO "django_migrations" VALUES(6,'auth','0004_alter_user_username_opts','2026-12-26 09:28:20.902068');
INSERT INTO "django_migrations" VALUES(7,'auth','0005_alter_user_last_login_null','2026-12-26 09:28:20.917162');
INSERT INTO "django_migrations" VALUES(8,'auth','0006_require_contenttypes_0002','2026-12-26 09:28:20.919337');
INSERT INTO "django_migrations" VALUES(9,'auth','0007_alter_validators_add_error_messages','2026-12-26 09:28:20.926865');
INSERT INTO "django_migrations" VALUES(10,'auth','0008_alter_user_username_max_length','2026-12-26 09:28:20.938329');
INSERT INTO "django_migrations" VALUES(11,'auth','0009_alter_user_last_name_max_length','2026-12-26 09:28:20.953715');
INSERT INTO "django_migrations" VALUES(12,'auth','0010_alter_group_name_max_length','2026-12-26 09:28:20.975057');
INSERT INTO "django_migrations" VALUES(13,'auth','0011_update_proxy_permissions','2026-12-26 09:28:20.982202');
INSERT INTO "django_migrations" VALUES(14,'auth','0012_alter_user_first_name_max_length','2026-12-26 09:28:21.000785');
INSERT INTO "django_migrations" VALUES(15,'play','0001_initial','2026-12-26 09:28:21.373613');
INSERT INTO "django_migrations" VALUES(16,'play','0002_marks_recaps_and_saved_rolls','2026-12-26 09:28:21.545770');
INSERT INTO "django_migrations" VALUES(17,'play','0003_fights','2026-12-26 09:28:21.575947');
INSERT INTO "django_migrations" VALUES(18,'play','0004_revisions_and_table_screen','2026-12-26 09:28:21.638375');
INSERT INTO "django_migrations" VALUES(19,'characters','0001_initial','2026-12-26 09:28:24.286241');
INSERT INTO "django_migrations" VALUES(20,'characters','0002_fights','2026-12-26 09:28:26.286680');
INSERT INTO "django_migrations" VALUES(21,'characters','0003_traits_spells_rituals_and_homebrew','2026-12-26 09:28:27.407481');
INSERT INTO "django_migrations" VALUES(22,'characters','0004_drop_character_revision','2026-12-26 09:28:27.468824');
INSERT INTO "django_migrations" VALUES(23,'play','0005_seat_tokens','2026-12-26 09:28:27.555626');
INSERT INTO "django_migrations" VALUES(24,'gmtools','0001_initial','2026-12-26 09:28:32.552188');
INSERT INTO "django_migrations" VALUES(25,'gmtools','0002_shared_secret_key','2026-12-26 09:28:32.991732');
INSERT INTO "django_migrations" VALUES(26,'gmtools','0003_spares','2026-12-26 09:28:33.075399');
INSERT INTO "django_migrations" VALUES(27,'sessions','0001_initial','2026-12-26 09:28:33.085831');
CREATE TABLE "django_session" ("session_key" varchar(40) NOT NULL PRIMARY KEY, "session_data" text NOT NULL, "expire_date" datetime NOT NULL);
CREATE TABLE "gmtools_battle" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "ground_id" bigint NOT NULL UNIQUE REFERENCES "gmtools_hex" ("id") DEFERRABLE INITIALLY DEFERRED, "attacker_id" bigint NOT NULL REFERENCES "gmtools_side" ("id") DEFERRABLE INITIALLY DEFERRED, "defender_id" bigint NOT NULL REFERENCES "gmtools_side" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "battle_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "a_battle_takes_two" CHECK (NOT ("attacker_id" = ("defender_id"))));
CREATE TABLE "gmtools_clock" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "count" integer unsigned NOT NULL CHECK ("count" >= 0), "segments" smallint unsigned NOT NULL CHECK ("segments" >= 0), "is_secret" bool NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "clock_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "no_clock_overfull" CHECK (("segments" = 0 OR "count" <= ("segments"))));
CREATE TABLE "gmtools_commitment" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "seats" text NOT NULL CHECK ((JSON_VALID("seats") OR "seats" IS NULL)), "tokens" integer unsigned NOT NULL CHECK ("tokens" >= 0), "battle_id" bigint NOT NULL REFERENCES "gmtools_battle" ("id") DEFERRABLE INITIALLY DEFERRED, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "side_id" bigint NOT NULL UNIQUE REFERENCES "gmtools_side" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "commitment_key_is_unique" UNIQUE ("campaign_id", "key"));
CREATE TABLE "gmtools_contract" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "wage" integer unsigned NOT NULL CHECK ("wage" >= 0), "period" varchar(8) NOT NULL, "loyalty" smallint unsigned NOT NULL CHECK ("loyalty" >= 0), "due_at" bigint unsigned NOT NULL CHECK ("due_at" >= 0), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "employer_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "contract_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "one_contract_each" UNIQUE ("owner_id"), CONSTRAINT "hired_by_another" CHECK (NOT ("employer_id" = ("owner_id"))), CONSTRAINT "loyalty_fits_2d6" CHECK ("loyalty" BETWEEN 2 AND 12));
CREATE TABLE "gmtools_debt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "amount" integer unsigned NOT NULL CHECK ("amount" >= 0), "days" smallint unsigned NOT NULL CHECK ("days" >= 0), "owed" bigint unsigned NOT NULL CHECK ("owed" >= 0), "began_at" bigint unsigned NOT NULL CHECK ("began_at" >= 0), "missed" integer unsigned NOT NULL CHECK ("missed" >= 0), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "debt_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "debt_has_a_period" CHECK ("days" >= 1));
CREATE TABLE "gmtools_door" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "found" bool NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "door_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "nobody_holds_a_door" CHECK ("owner_id" IS NULL));
CREATE TABLE "gmtools_entrant" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "profile" text NULL CHECK ((JSON_VALID("profile") OR "profile" IS NULL)), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "character_id" bigint NULL UNIQUE REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, "tournament_id" bigint NOT NULL REFERENCES "gmtools_tournament" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "entrant_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "entrant_is_a_character_or_a_foe" CHECK ((("character_id" IS NULL OR "profile" IS NULL) AND 1 = (CASE WHEN "character_id" IS NULL THEN 1 ELSE 0 END + CASE WHEN "profile" IS NULL THEN 1 ELSE 0 END))));
CREATE TABLE "gmtools_hex" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "terrain" varchar(10) NOT NULL, "road" bool NOT NULL, "castle" bool NOT NULL, "bandits" smallint unsigned NOT NULL CHECK ("bandits" >= 0), "knights" smallint unsigned NOT NULL CHECK ("knights" >= 0), "wizards" smallint unsigned NOT NULL CHECK ("wizards" >= 0), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "holder_id" bigint NULL REFERENCES "gmtools_side" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "hex_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "terrain_is_known" CHECK ("terrain" IN ('plain', 'forest', 'swamp', 'mountain', 'pass', 'river', 'ford')));
CREATE TABLE "gmtools_job" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "amount" integer unsigned NOT NULL CHECK ("amount" >= 0), "days" smallint unsigned NOT NULL CHECK ("days" >= 0), "owed" bigint unsigned NOT NULL CHECK ("owed" >= 0), "began_at" bigint unsigned NOT NULL CHECK ("began_at" >= 0), "shifts" smallint unsigned NOT NULL CHECK ("shifts" >= 0), "missed" smallint unsigned NOT NULL CHECK ("missed" >= 0), "skips" smallint unsigned NOT NULL CHECK ("skips" >= 0), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "job_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "job_has_a_period" CHECK ("days" >= 1), CONSTRAINT "shifts_fit_a_week" CHECK ("shifts" BETWEEN 1 AND 7));
CREATE TABLE "gmtools_lodging" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "amount" integer unsigned NOT NULL CHECK ("amount" >= 0), "days" smallint unsigned NOT NULL CHECK ("days" >= 0), "owed" bigint unsigned NOT NULL CHECK ("owed" >= 0), "began_at" bigint unsigned NOT NULL CHECK ("began_at" >= 0), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "lodging_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "lodging_has_a_period" CHECK ("days" >= 1));
CREATE TABLE "gmtools_note" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "shown" bool NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "note_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "note_is_not_blank" CHECK ((NOT ("name" = '') AND NOT ("text" = ''))));
INSERT INTO "gmtools_note" VALUES(1,'aeba6e3833df80c7','The truth','Жаба drowned the abbot 🐉',0,1);
CREATE TABLE "gmtools_order" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "seats" text NOT NULL CHECK ((JSON_VALID("seats") OR "seats" IS NULL)), "route" text NOT NULL CHECK ((JSON_VALID("route") OR "route" IS NULL)), "seeks_battle" bool NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "side_id" bigint NOT NULL UNIQUE REFERENCES "gmtools_side" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "order_key_is_unique" UNIQUE ("campaign_id", "key"));
CREATE TABLE "gmtools_points" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "scope" varchar(8) NOT NULL, "left" smallint unsigned NOT NULL CHECK ("left" >= 0), "fight" varchar(16) NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "points_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "one_pool_for_each_scope" UNIQUE ("campaign_id", "scope"));
CREATE TABLE "gmtools_randomtable" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "randomtable_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "randomtable_is_not_blank" CHECK ((NOT ("name" = '') AND NOT ("text" = ''))), CONSTRAINT "one_table_of_each_name" UNIQUE ("campaign_id", "name"));
INSERT INTO "gmtools_randomtable" VALUES(1,'62a2aa9c35743bc7','Flotsam','1 A bell
2 A boot',1);
CREATE TABLE "gmtools_realm" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "week" smallint unsigned NOT NULL CHECK ("week" >= 0), "stage" smallint unsigned NOT NULL CHECK ("stage" >= 0), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "realm_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "one_realm_at_a_time" UNIQUE ("campaign_id"), CONSTRAINT "a_war_ends" CHECK ("week" <= 6));
CREATE TABLE "gmtools_request" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "text" text NOT NULL, "origin" varchar(8) NOT NULL, "move" varchar(64) NOT NULL, "settings" text NOT NULL CHECK ((JSON_VALID("settings") OR "settings" IS NULL)), "is_shown" bool NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "owner_id" bigint NOT NULL REFERENCES "characters_character" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "request_key_is_unique" UNIQUE ("campaign_id", "key"));
CREATE TABLE "gmtools_side" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(30) NOT NULL, "banner" smallint unsigned NOT NULL CHECK ("banner" >= 0), "knights" integer unsigned NOT NULL CHECK ("knights" >= 0), "wizards" integer unsigned NOT NULL CHECK ("wizards" >= 0), "camp_id" bigint NOT NULL REFERENCES "gmtools_hex" ("id") DEFERRABLE INITIALLY DEFERRED, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "home_id" bigint NOT NULL REFERENCES "gmtools_hex" ("id") DEFERRABLE INITIALLY DEFERRED, "seat_id" bigint NULL REFERENCES "play_seat" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "side_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "one_side_to_a_banner" UNIQUE ("campaign_id", "banner"));
CREATE TABLE "gmtools_spare" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "answers" text NOT NULL CHECK ((JSON_VALID("answers") OR "answers" IS NULL)), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "spare_key_is_unique" UNIQUE ("campaign_id", "key"));
CREATE TABLE "gmtools_tournament" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "first" integer unsigned NOT NULL CHECK ("first" >= 0), "second" integer unsigned NOT NULL CHECK ("second" >= 0), "three_wins" integer unsigned NOT NULL CHECK ("three_wins" >= 0), "draw" text NOT NULL CHECK ((JSON_VALID("draw") OR "draw" IS NULL)), "results" text NOT NULL CHECK ((JSON_VALID("results") OR "results" IS NULL)), "bout" text NULL CHECK ((JSON_VALID("bout") OR "bout" IS NULL)), "paid" text NULL CHECK ((JSON_VALID("paid") OR "paid" IS NULL)), "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "tournament_key_is_unique" UNIQUE ("campaign_id", "key"), CONSTRAINT "one_tournament_at_a_time" UNIQUE ("campaign_id"));
CREATE TABLE "play_campaign" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL UNIQUE, "name" varchar(60) NOT NULL, "ruleset" varchar(32) NOT NULL, "addons" text NOT NULL CHECK ((JSON_VALID("addons") OR "addons" IS NULL)), "options" text NOT NULL CHECK ((JSON_VALID("options") OR "options" IS NULL)), "minute" bigint unsigned NOT NULL CHECK ("minute" >= 0), "invite" varchar(32) NOT NULL UNIQUE, "last_seq" integer unsigned NOT NULL CHECK ("last_seq" >= 0), "last_hash" varchar(64) NOT NULL, "revisions" text NOT NULL CHECK ((JSON_VALID("revisions") OR "revisions" IS NULL)), "table_screen" varchar(32) NOT NULL, "deleting_id" bigint NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "deleting_is_a_mark" CHECK (("deleting_id" IS NULL OR "deleting_id" = 0)));
INSERT INTO "play_campaign" VALUES(1,'demo','The Drowned Abbey','adept','["orbs", "flip-weapons", "tales"]','{}',4020,'dIWYSkmCoxJsTIma0raOEw',41,'41bc33782416c7ab4483c983911759bf76d3163d168f7b6a88961b872e0209c5','{"characters.Draft": "3afa21122105d6a5", "characters.Character": "f58808fa52886b53", "characters.Stat": "a4794672dbc17e3b", "characters.Skill": "cc19839165d11cfb", "characters.Background": "fa42f5454d16028b", "characters.Item": "92cdda18fc074db0", "characters.Template": "91ebfd48b9570381", "characters.Orb": "b7a077b6b452352c", "characters.FlipWeapon": "ab78e21813672cd7", "characters.Tale": "9c1bd77bce877c0e", "play.Prompt": "961fbe5aec4f6df0", "characters.Condition": "97900d710dafd87d", "gmtools.Note": "abc701dcddf7665e", "gmtools.RandomTable": "a287d54d650040a7", "characters.Fight": "e2323d4318ab7e09", "characters.Place": "ac2e46a917f3de2c", "characters.Profile": "db636a2377caa5ac"}','',NULL);
CREATE TABLE "play_entry" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "seq" integer unsigned NOT NULL CHECK ("seq" >= 0), "who" varchar(60) NOT NULL, "at" datetime NOT NULL, "action" integer unsigned NOT NULL CHECK ("action" >= 0), "token" varchar(64) NOT NULL, "request_digest" varchar(64) NOT NULL, "stored_parts" text NOT NULL CHECK ((JSON_VALID("stored_parts") OR "stored_parts" IS NULL)), "previous" varchar(64) NOT NULL, "hash" varchar(64) NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "session_id" bigint NOT NULL REFERENCES "play_gamesession" ("id") DEFERRABLE INITIALLY DEFERRED, "seat_id" bigint NOT NULL REFERENCES "play_seat" ("id") DEFERRABLE INITIALLY DEFERRED, "clues" text NOT NULL, CONSTRAINT "entry_seq_is_unique" UNIQUE ("campaign_id", "seq"), CONSTRAINT "entry_token_is_unique" UNIQUE ("campaign_id", "token"));
INSERT INTO "play_entry" VALUES(1,1,'GM','2026-12-26 09:28:33.303077',1,'rnZxkHPoEGCqAUxzvN2LxA','07b95a0869e17170f8cb398c3e675486ac873bf0f354d679e82c01fb38b84ad2','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "session.open", "title": "opens session 1", "inputs": {"name": "The Drowned Abbey", "ruleset": "adept", "addons": ["orbs", "flip-weapons", "tales"]}, "seals": {"open seal": "1094a2897d6926a6ccb2110fdfc5c18e9ab2493006dc0bd05c754d60a1f253ce", "hidden seal": "7c55ac4355b60710193e253e6e65d9ede05e8c0f5377c7895ebba2971a2a955c"}}, "salt": "ce3dabb4d2a81d3cf9674c1fc198b7c4"}]','0000000000000000000000000000000000000000000000000000000000000000','ee3b84535a0c6a9c1c9ba02ce208ba0c790c9341895905cc2a6d952dff7e3b34',1,1,1,'session.open
gm
opens session 1');
INSERT INTO "play_entry" VALUES(2,2,'Player 1','2026-12-26 09:28:33.319705',2,'6Sm01mvSqshh48eHFELsUA','6189d764e29ea6ecc9acf79146ddad366c340194b1742389b927df7fb2498739','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "seat.join", "title": "joins the table"}, "salt": "90c5d7dc79fd140f7ec60342cb3d8ea6"}]','ee3b84535a0c6a9c1c9ba02ce208ba0c790c9341895905cc2a6d952dff7e3b34','8126b188ff0839177ac6d0e1d8da621bd0898daabcc18080d35e3d4818904ba5',1,1,2,'seat.join
player 1
joins the table');
INSERT INTO "play_entry" VALUES(3,3,'Player 2','2026-12-26 09:28:33.327363',3,'JbpqQAJDeYN2fuBwDKkp4Q','b087809b668f9b8f545c59901eeb1cb972f4baec05a4fe63997957fa1bdf266b','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "seat.join", "title": "joins the table"}, "salt": "8088bc5aab9f012b6df39af4aaa9bdd0"}]','8126b188ff0839177ac6d0e1d8da621bd0898daabcc18080d35e3d4818904ba5','e2e169ca5913caa13159fd9793ca72c9c548029762ae1d0813c14d24eb7ed367',1,1,3,'seat.join
player 2
joins the table');
INSERT INTO "play_entry" VALUES(4,4,'Player 3','2026-12-26 09:28:33.336014',4,'eDrUPP1mdFrZzUJTTsNcDA','b78a22a7015930b8f955e70b1bf88c528cfde31e478bc48667f6b57c9ba644f4','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "seat.join", "title": "joins the table"}, "salt": "140d84e9ac150236eff345aac61b8063"}]','e2e169ca5913caa13159fd9793ca72c9c548029762ae1d0813c14d24eb7ed367','50d624ad6408bd10705703bfc6f19475ccb7a697e68a4e57bf1c4c60fa1f8442',1,1,4,'seat.join
player 3
joins the table');
INSERT INTO "play_entry" VALUES(5,5,'Player 1','2026-12-26 09:28:33.400610',5,'dJKZkbW4QGrgXWbtziDpNQ','4e6d7087c87df1d66eeffe3a11f423c0bdf58922f8e7b87ecbeae98e8bcbf087','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "create.start", "subject": "table", "title": "starts a new character", "changes": [{"order": 0, "op": "create", "kind": "draft", "key": "ad4169a148720850", "wording": "", "record": {"key": "ad4169a148720850", "seat": "08351f68897307c1", "answers": {}}}]}, "salt": "8073fbf79eaf6af084fbf9983c0df43e"}]','50d624ad6408bd10705703bfc6f19475ccb7a697e68a4e57bf1c4c60fa1f8442','0dde53163cf7290c2bee80ed4058c4b2433261a4cf2df5fcece3ab9dbf29d973',1,1,2,'create.start
ad4169a148720850
table
player 1
starts a new character');
INSERT INTO "play_entry" VALUES(6,6,'Player 1','2026-12-26 09:28:33.415692',6,'DhoHCJ5a2YNAnrPI1c8XKQ','97a090330969435765bd5eb611ed2341e7e0d13e37cc3fc00ef166fa45af4f2b','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "create.name.choose", "subject": "ad4169a148720850", "title": "chooses a new character''s name", "inputs": {"name": "Idony Marl"}, "lines": [{"order": 0, "text": "Idony Marl", "tone": "plain", "dice": []}], "changes": [{"order": 0, "op": "set", "kind": "draft", "key": "ad4169a148720850", "wording": "", "fields": {"answers": [{}, {"name": {"name": "Idony Marl"}}]}}]}, "salt": "fa8ded40c92ab6df276408b453eaea21"}]','0dde53163cf7290c2bee80ed4058c4b2433261a4cf2df5fcece3ab9dbf29d973','df0e35102a159d981716d18274f32a7384d457e4e9e7f7111e17e78bde5deb62',1,1,2,'create.name.choose
ad4169a148720850
player 1
chooses a new character''s name
idony marl');
INSERT INTO "play_entry" VALUES(7,7,'Player 1','2026-12-26 09:28:33.427772',7,'Yency5mRCdb5e-JB8oaAwQ','65497d4aa6f7ed079c3466a9948e2dcadaf568f78484d5c8637be61c4c3c52b4','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "create.gift.choose", "subject": "ad4169a148720850", "title": "chooses a new character''s starting gift", "inputs": {"gift": "orb", "first_skill": "folklore", "second_skill": "searching"}, "lines": [{"order": 0, "text": "Orbseeker A, with a dormant orb (+1 Folklore and Searching)", "tone": "plain", "dice": []}], "changes": [{"order": 0, "op": "set", "kind": "draft", "key": "ad4169a148720850", "wording": "", "fields": {"answers": [{"name": {"name": "Idony Marl"}}, {"name": {"name": "Idony Marl"}, "gift": {"gift": "orb", "first_skill": "folklore", "second_skill": "searching"}}]}}]}, "salt": "68a52a3e5778dc0f2d5b249ef13e8761"}]','df0e35102a159d981716d18274f32a7384d457e4e9e7f7111e17e78bde5deb62','4b2913ea04c28b895b483dc04c035dd09dc9209b791955fd6b0c1f44c6a2f620',1,1,2,'create.gift.choose
ad4169a148720850
player 1
chooses a new character''s starting gift
orbseeker a, with a dormant orb (+1 folklore and searching)');
INSERT INTO "play_entry" VALUES(8,8,'Player 1','2026-12-26 09:28:33.435758',8,'ITGh0JUlRkgLVZm6vWR_5A','e7d015c4b9468cd138155858e39d1e6934520560f87d516e4ab51a7736756062','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "create.rest", "subject": "ad4169a148720850", "title": "rolls the rest of a new character", "lines": [{"order": 0, "text": "18 halved: Appeal 9", "tone": "plain", "dice": [{"number": 0, "sides": 6, "face": 6}, {"number": 1, "sides": 6, "face": 6}, {"number": 2, "sides": 6, "face": 6}]}, {"order": 1, "text": "14 halved: Dexterity 7", "tone": "plain", "dice": [{"number": 3, "sides": 6, "face": 5}, {"number": 4, "sides": 6, "face": 4}, {"number": 5, "sides": 6, "face": 5}]}, {"order": 2, "text": "13 halved: Endurance 6", "tone": "plain", "dice": [{"number": 6, "sides": 6, "face": 4}, {"number": 7, "sides": 6, "face": 5}, {"number": 8, "sides": 6, "face": 4}]}, {"order": 3, "text": "12 halved: Perception 6", "tone": "plain", "dice": [{"number": 9, "sides": 6, "face": 6}, {"number": 10, "sides": 6, "face": 5}, {"number": 11, "sides": 6, "face": 1}]}, {"order": 4, "text": "7 halved: Tradition 3", "tone": "plain", "dice": [{"number": 12, "sides": 6, "face": 1}, {"number": 13, "sides": 6, "face": 2}, {"number": 14, "sides": 6, "face": 4}]}, {"order": 5, "text": "Backgrounds: Drover and Tomb Robber", "tone": "plain", "dice": [{"number": 15, "sides": 14, "face": 6}, {"number": 16, "sides": 13, "face": 13}]}, {"order": 6, "text": "Gear: Spear, Rations, Lockpicks, 150 coins", "tone": "plain", "dice": [{"number": 17, "sides": 8, "face": 2}, {"number": 18, "sides": 16, "face": 7}, {"number": 19, "sides": 15, "face": 8}, {"number": 20, "sides": 6, "face": 6}, {"number": 21, "sides": 6, "face": 4}, {"number": 22, "sides": 6, "face": 5}]}], "changes": [{"order": 0, "op": "set", "kind": "draft", "key": "ad4169a148720850", "wording": "", "fields": {"answers": [{"name": {"name": "Idony Marl"}, "gift": {"gift": "orb", "first_skill": "folklore", "second_skill": "searching"}}, {"name": {"name": "Idony Marl"}, "gift": {"gift": "orb", "first_skill": "folklore", "second_skill": "searching"}, "stats": {"appeal": 9, "dexterity": 7, "endurance": 6, "perception": 6, "tradition": 3}}]}}, {"order": 1, "op": "set", "kind": "draft", "key": "ad4169a148720850", "wording": "", "fields": {"answers": [{"name": {"name": "Idony Marl"}, "gift": {"gift": "orb", "first_skill": "folklore", "second_skill": "searching"}, "stats": {"appeal": 9, "dexterity": 7, "endurance": 6, "perception": 6, "tradition": 3}}, {"name": {"name": "Idony Marl"}, "gift": {"gift": "orb", "first_skill": "folklore", "second_skill": "searching"}, "stats": {"appeal": 9, "dexterity": 7, "endurance": 6, "perception": 6, "tradition": 3}, "backgrounds": {"first": "Drover", "second": "Tomb Robber"}}]}}, {"order": 2, "op": "set", "kind": "draft", "key": "ad4169a148720850", "wording": "", "fields": {"answers": [{"name": {"name": "Idony Marl"}, "gift": {"gift": "orb", "first_skill": "folklore", "second_skill": "searching"}, "stats": {"appeal": 9, "dexterity": 7, "endurance": 6, "perception": 6, "tradition": 3}, "backgrounds": {"first": "Drover", "second": "Tomb Robber"}}, {"name": {"name": "Idony Marl"}, "gift": {"gift": "orb", "first_skill": "folklore", "second_skill": "searching"}, "stats": {"appeal": 9, "dexterity": 7, "endurance": 6, "perception": 6, "tradition": 3}, "backgrounds": {"first": "Drover", "second": "Tomb Robber"}, "gear": {"weapon": "Spear", "first": "Rations", "second": "Lockpicks", "money": 150}}]}}]}, "salt": "ec13007ac3b84b1927666ff7b82d65a0"}]','4b2913ea04c28b895b483dc04c035dd09dc9209b791955fd6b0c1f44c6a2f620','364ab2dff9b3ed26419e97efe1f29884f60e0542c625e781581b682c231249ed',1,1,2,'create.rest
ad4169a148720850
player 1
rolls the rest of a new character
18 halved: appeal 9
14 halved: dexterity 7
13 halved: endurance 6
12 halved: perception 6
7 halved: tradition 3
backgrounds: drover and tomb robber
gear: spear, rations, lockpicks, 150 coins');
INSERT INTO "play_entry" VALUES(9,9,'Player 1','2026-12-26 09:28:33.510037',9,'tohvJadfQjCYZL8wari1SQ','3243aa9acd257fd744e3fc1a85d2d7ddf4385df77c1ba5aa0d6dc780e23e7396','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "create.finish", "subject": "ad4169a148720850", "title": "brings Idony Marl to the table", "lines": [{"order": 0, "text": "Name: Idony Marl", "tone": "plain", "dice": []}, {"order": 1, "text": "Stats: Appeal 9, Dexterity 7, Endurance 6, Perception 6, Tradition 3", "tone": "plain", "dice": []}, {"order": 2, "text": "Backgrounds: Drover and Tomb Robber", "tone": "plain", "dice": []}, {"order": 3, "text": "Gear: Spear, Rations, Lockpicks, 150 coins", "tone": "plain", "dice": []}, {"order": 4, "text": "Starting gift: Orbseeker A, with a dormant orb (+1 Folklore and Searching)", "tone": "plain", "dice": []}], "changes": [{"order": 0, "op": "remove", "kind": "draft", "key": "ad4169a148720850", "wording": "", "record": {"key": "ad4169a148720850", "seat": "08351f68897307c1", "answers": {"name": {"name": "Idony Marl"}, "gift": {"gift": "orb", "first_skill": "folklore", "second_skill": "searching"}, "stats": {"appeal": 9, "dexterity": 7, "endurance": 6, "perception": 6, "tradition": 3}, "backgrounds": {"first": "Drover", "second": "Tomb Robber"}, "gear": {"weapon": "Spear", "first": "Rations", "second": "Lockpicks", "money": 150}}}}, {"order": 1, "op": "create", "kind": "character", "key": "ac995015f1bcc0dc", "wording": "", "record": {"key": "ac995015f1bcc0dc", "name": "", "seat": "08351f68897307c1", "hp": 0, "extra_hp": 0, "level": 1, "money": 0, "notes": "", "retired": false, "dead": false, "nature": "person", "partner": "", "shown": false}}, {"order": 2, "op": "set", "kind": "character", "key": "ac995015f1bcc0dc", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": ""}, "fields": {"name": ["", "Idony Marl"]}}, {"order": 3, "op": "create", "kind": "stat", "key": "7058501f18f55e8e", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "7058501f18f55e8e", "name": "Appeal", "owner": "ac995015f1bcc0dc", "text": "How readily people, and other powers, warm to you.", "origin": "post", "slug": "appeal", "score": 9}}, {"order": 4, "op": "create", "kind": "stat", "key": "6656915a044bccd7", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "6656915a044bccd7", "name": "Dexterity", "owner": "ac995015f1bcc0dc", "text": "Quick feet and steady hands.", "origin": "post", "slug": "dexterity", "score": 7}}, {"order": 5, "op": "create", "kind": "stat", "key": "7a561ad80aea807a", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "7a561ad80aea807a", "name": "Endurance", "owner": "ac995015f1bcc0dc", "text": "Strength, wind and stubbornness.", "origin": "post", "slug": "endurance", "score": 6}}, {"order": 6, "op": "create", "kind": "stat", "key": "af5f71720db3c488", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "af5f71720db3c488", "name": "Perception", "owner": "ac995015f1bcc0dc", "text": "What you notice, and how soon.", "origin": "post", "slug": "perception", "score": 6}}, {"order": 7, "op": "create", "kind": "stat", "key": "a0a5f4b18d0a7d1b", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "a0a5f4b18d0a7d1b", "name": "Tradition", "owner": "ac995015f1bcc0dc", "text": "What you were taught, and how much of it stuck.", "origin": "post", "slug": "tradition", "score": 3}}, {"order": 8, "op": "create", "kind": "skill", "key": "88bc00663bb44646", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "88bc00663bb44646", "name": "Animals", "owner": "ac995015f1bcc0dc", "text": "Calm, ride, drive or second-guess a beast.", "origin": "post", "slug": "animals", "first_stat": "perception", "second_stat": "", "ranks": 4, "uses": 0}}, {"order": 9, "op": "create", "kind": "skill", "key": "c40f8574483adff6", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "c40f8574483adff6", "name": "Archery", "owner": "ac995015f1bcc0dc", "text": "Attack with anything shot or thrown.", "origin": "post", "slug": "archery", "first_stat": "endurance", "second_stat": "perception", "ranks": 0, "uses": 0}}, {"order": 10, "op": "create", "kind": "skill", "key": "5994f0ad94ab28dd", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "5994f0ad94ab28dd", "name": "Astral Magic", "owner": "ac995015f1bcc0dc", "text": "Divination, and the crafting of spells.", "origin": "post", "slug": "astral-magic", "first_stat": "perception", "second_stat": "tradition", "ranks": 0, "uses": 0}}, {"order": 11, "op": "create", "kind": "skill", "key": "ca366531050b8a6a", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "ca366531050b8a6a", "name": "Charismatic Magic", "owner": "ac995015f1bcc0dc", "text": "Goetia and theurgy: dealing with spirits low and high.", "origin": "post", "slug": "charismatic-magic", "first_stat": "appeal", "second_stat": "tradition", "ranks": 0, "uses": 0}}, {"order": 12, "op": "create", "kind": "skill", "key": "934d9cb162d0f642", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "934d9cb162d0f642", "name": "Climbing", "owner": "ac995015f1bcc0dc", "text": "Walls, cliffs, rigging and trees.", "origin": "post", "slug": "climbing", "first_stat": "dexterity", "second_stat": "endurance", "ranks": 0, "uses": 0}}, {"order": 13, "op": "create", "kind": "skill", "key": "ec5e1db236bb34d2", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "ec5e1db236bb34d2", "name": "Earthly Magic", "owner": "ac995015f1bcc0dc", "text": "Medicine and natural philosophy.", "origin": "post", "slug": "earthly-magic", "first_stat": "dexterity", "second_stat": "tradition", "ranks": 0, "uses": 0}}, {"order": 14, "op": "create", "kind": "skill", "key": "0d6a8724b238bc7c", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "0d6a8724b238bc7c", "name": "Fighting", "owner": "ac995015f1bcc0dc", "text": "Attack hand to hand, armed or not.", "origin": "ours", "slug": "fighting", "first_stat": "dexterity", "second_stat": "endurance", "ranks": 0, "uses": 0}}, {"order": 15, "op": "create", "kind": "skill", "key": "ac39f0cf25697dcc", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "ac39f0cf25697dcc", "name": "Folklore", "owner": "ac995015f1bcc0dc", "text": "Know what the old people say about it.", "origin": "post", "slug": "folklore", "first_stat": "tradition", "second_stat": "", "ranks": 6, "uses": 0}}, {"order": 16, "op": "create", "kind": "skill", "key": "dff244d60e2c6b39", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "dff244d60e2c6b39", "name": "Foraging", "owner": "ac995015f1bcc0dc", "text": "Find food, water, shelter and the way home.", "origin": "ours", "slug": "foraging", "first_stat": "endurance", "second_stat": "tradition", "ranks": 0, "uses": 0}}, {"order": 17, "op": "create", "kind": "skill", "key": "441537e1453a049e", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "441537e1453a049e", "name": "Haggling", "owner": "ac995015f1bcc0dc", "text": "Learn what they want, and what they will take.", "origin": "ours", "slug": "haggling", "first_stat": "appeal", "second_stat": "perception", "ranks": 0, "uses": 0}}, {"order": 18, "op": "create", "kind": "skill", "key": "a0688ac904c47c35", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "a0688ac904c47c35", "name": "Intimidation", "owner": "ac995015f1bcc0dc", "text": "Make the alternative vivid.", "origin": "ours", "slug": "intimidation", "first_stat": "appeal", "second_stat": "endurance", "ranks": 0, "uses": 0}}, {"order": 19, "op": "create", "kind": "skill", "key": "fbb75a41bb6777e6", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "fbb75a41bb6777e6", "name": "Languages", "owner": "ac995015f1bcc0dc", "text": "Get the gist of a strange tongue or script.", "origin": "ours", "slug": "languages", "first_stat": "tradition", "second_stat": "", "ranks": 4, "uses": 0}}, {"order": 20, "op": "create", "kind": "skill", "key": "42548991cb213863", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "42548991cb213863", "name": "Legerdemain", "owner": "ac995015f1bcc0dc", "text": "Purses, locks, cards and cups.", "origin": "ours", "slug": "legerdemain", "first_stat": "dexterity", "second_stat": "", "ranks": 4, "uses": 0}}, {"order": 21, "op": "create", "kind": "skill", "key": "a762804fb9150cec", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "a762804fb9150cec", "name": "Oratory", "owner": "ac995015f1bcc0dc", "text": "Move a crowd, a court or a stubborn friend.", "origin": "ours", "slug": "oratory", "first_stat": "appeal", "second_stat": "", "ranks": 6, "uses": 0}}, {"order": 22, "op": "create", "kind": "skill", "key": "666acc5b0bed8788", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "666acc5b0bed8788", "name": "Performance", "owner": "ac995015f1bcc0dc", "text": "Sing, dance, tumble or pass as someone else.", "origin": "ours", "slug": "performance", "first_stat": "appeal", "second_stat": "dexterity", "ranks": 0, "uses": 0}}, {"order": 23, "op": "create", "kind": "skill", "key": "ba1f1d5544dcc2d4", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "ba1f1d5544dcc2d4", "name": "Seafaring", "owner": "ac995015f1bcc0dc", "text": "Handle a boat and read the weather.", "origin": "ours", "slug": "seafaring", "first_stat": "endurance", "second_stat": "perception", "ranks": 0, "uses": 0}}, {"order": 24, "op": "create", "kind": "skill", "key": "82d069402656a921", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "82d069402656a921", "name": "Searching", "owner": "ac995015f1bcc0dc", "text": "Find the track, the trap or the loose brick.", "origin": "ours", "slug": "searching", "first_stat": "perception", "second_stat": "", "ranks": 6, "uses": 0}}, {"order": 25, "op": "create", "kind": "skill", "key": "1f051df8d7a2bbae", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "1f051df8d7a2bbae", "name": "Stealth", "owner": "ac995015f1bcc0dc", "text": "Go unseen and unheard.", "origin": "ours", "slug": "stealth", "first_stat": "dexterity", "second_stat": "perception", "ranks": 0, "uses": 0}}, {"order": 26, "op": "create", "kind": "skill", "key": "a4452895b4e82d4e", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "a4452895b4e82d4e", "name": "Swimming", "owner": "ac995015f1bcc0dc", "text": "Stay on the right side of the water.", "origin": "ours", "slug": "swimming", "first_stat": "endurance", "second_stat": "", "ranks": 4, "uses": 0}}, {"order": 27, "op": "create", "kind": "skill", "key": "7b22297f7d8fe8ec", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "7b22297f7d8fe8ec", "name": "Tinkering", "owner": "ac995015f1bcc0dc", "text": "Make, mend, jam or rig a device.", "origin": "ours", "slug": "tinkering", "first_stat": "dexterity", "second_stat": "tradition", "ranks": 0, "uses": 0}}, {"order": 28, "op": "create", "kind": "background", "key": "12534d48907c9281", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "12534d48907c9281", "name": "Drover", "owner": "ac995015f1bcc0dc", "text": "You have talked four hundred geese across a county.", "origin": "ours", "first_skill": "animals", "second_skill": "foraging", "bonus": 2, "hp": 0}}, {"order": 29, "op": "create", "kind": "background", "key": "5c596b38cd975469", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "5c596b38cd975469", "name": "Tomb Robber", "owner": "ac995015f1bcc0dc", "text": "You read the curse first. That is what makes you a professional.", "origin": "ours", "first_skill": "climbing", "second_skill": "folklore", "bonus": 2, "hp": 0}}, {"order": 30, "op": "create", "kind": "item", "key": "38b230415c033967", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "38b230415c033967", "name": "Spear", "owner": "ac995015f1bcc0dc", "text": "Keeps the problem six feet away.", "origin": "ours", "quantity": 1, "damage": "ordinary", "dice": "", "ranged": false, "armour": 0, "bulk": "ordinary", "effect": ""}}, {"order": 31, "op": "create", "kind": "item", "key": "9e2e93849d2c777d", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "9e2e93849d2c777d", "name": "Rations", "owner": "ac995015f1bcc0dc", "text": "A day''s bread, cheese and onion each.", "origin": "ours", "quantity": 3, "damage": "none", "dice": "", "ranged": false, "armour": 0, "bulk": "ordinary", "effect": ""}}, {"order": 32, "op": "create", "kind": "item", "key": "bca62e32bc4033c5", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "bca62e32bc4033c5", "name": "Lockpicks", "owner": "ac995015f1bcc0dc", "text": "Hard to explain.", "origin": "ours", "quantity": 1, "damage": "none", "dice": "", "ranged": false, "armour": 0, "bulk": "ordinary", "effect": ""}}, {"order": 33, "op": "add", "kind": "character", "key": "ac995015f1bcc0dc", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "field": "money", "amount": 150, "after": 150}, {"order": 34, "op": "create", "kind": "template", "key": "dea504ee51446415", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "dea504ee51446415", "name": "Orbseeker A", "owner": "ac995015f1bcc0dc", "text": "Orb Waker. You smell dormant orbs nearby, and can wake or quiet one in your hand.", "origin": "post", "first_skill": "folklore", "second_skill": "searching", "bonus": 1, "hp": 0, "track": "orbseeker", "stat": ""}}, {"order": 35, "op": "create", "kind": "orb", "key": "596f270b033e91fd", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "596f270b033e91fd", "name": "Unawakened orb", "owner": "ac995015f1bcc0dc", "text": "", "origin": "post", "power": "", "domain": "", "awake": false, "wakes_at": null, "taught": [], "gripped": [], "prisoners": []}}, {"order": 36, "op": "add", "kind": "character", "key": "ac995015f1bcc0dc", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "field": "hp", "amount": 8, "after": 8}]}, "salt": "4897bcb9f941d6a7b0c8476e0073a266"}]','364ab2dff9b3ed26419e97efe1f29884f60e0542c625e781581b682c231249ed','f6e67b16c898d7e1db9351226570703d9d4e11073faa67b86a7d0d7cc8421b5b',1,1,2,'create.finish
0d6a8724b238bc7c
12534d48907c9281
1f051df8d7a2bbae
38b230415c033967
42548991cb213863
441537e1453a049e
596f270b033e91fd
5994f0ad94ab28dd
5c596b38cd975469
6656915a044bccd7
666acc5b0bed8788
7058501f18f55e8e
7a561ad80aea807a
7b22297f7d8fe8ec
82d069402656a921
88bc00663bb44646
934d9cb162d0f642
9e2e93849d2c777d
a0688ac904c47c35
a0a5f4b18d0a7d1b
a4452895b4e82d4e
a762804fb9150cec
ac39f0cf25697dcc
ac995015f1bcc0dc
ad4169a148720850
af5f71720db3c488
ba1f1d5544dcc2d4
bca62e32bc4033c5
c40f8574483adff6
ca366531050b8a6a
dea504ee51446415
dff244d60e2c6b39
ec5e1db236bb34d2
fbb75a41bb6777e6
player 1
brings idony marl to the table
name: idony marl
stats: appeal 9, dexterity 7, endurance 6, perception 6, tradition 3
backgrounds: drover and tomb robber
gear: spear, rations, lockpicks, 150 coins
starting gift: orbseeker a, with a dormant orb (+1 folklore and searching)');
INSERT INTO "play_entry" VALUES(10,10,'Player 2','2026-12-26 09:28:33.546335',10,'-DhJOmA5VIfajs5dhhuMRA','96ade651ebd05180b0156f709b43f0c9e94445041b88f2f2a8c25e87163e13a6','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "create.start", "subject": "table", "title": "starts a new character", "changes": [{"order": 0, "op": "create", "kind": "draft", "key": "0aa4454db6ff2e18", "wording": "", "record": {"key": "0aa4454db6ff2e18", "seat": "d9b1d4c20f5db510", "answers": {}}}]}, "salt": "6b00dacd6519d21bd70cfa822e77104e"}]','f6e67b16c898d7e1db9351226570703d9d4e11073faa67b86a7d0d7cc8421b5b','b494b16b0ae32311234ff6d0e913a85f54eacc4cc40ba9113ac8a3b13b6fb4e1',1,1,3,'create.start
0aa4454db6ff2e18
table
player 2
starts a new character');
INSERT INTO "play_entry" VALUES(11,11,'Player 2','2026-12-26 09:28:33.561808',11,'cVAaqwi7g_ui5B5eV3pPWQ','742a06547a8c7700ea5d0b795b2513c40f359000b979d2d90a1ffabf4af9a500','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "create.name.choose", "subject": "0aa4454db6ff2e18", "title": "chooses a new character''s name", "inputs": {"name": "Bram Tallow"}, "lines": [{"order": 0, "text": "Bram Tallow", "tone": "plain", "dice": []}], "changes": [{"order": 0, "op": "set", "kind": "draft", "key": "0aa4454db6ff2e18", "wording": "", "fields": {"answers": [{}, {"name": {"name": "Bram Tallow"}}]}}]}, "salt": "8cc2863006b2ec07bfd1c6c48b9e1865"}]','b494b16b0ae32311234ff6d0e913a85f54eacc4cc40ba9113ac8a3b13b6fb4e1','a513de5072e53a87d61cb97d7f5eca68da6583f1d650ed3e05948382e89dc9a4',1,1,3,'create.name.choose
0aa4454db6ff2e18
player 2
chooses a new character''s name
bram tallow');
INSERT INTO "play_entry" VALUES(12,12,'Player 2','2026-12-26 09:28:33.588738',12,'ct1H5iL_Q1sOI32hP-zuUw','cc59416396690353644a376a87ae21a5cb34e4a72acbe6a74a762f258a36a204','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "create.gift.choose", "subject": "0aa4454db6ff2e18", "title": "chooses a new character''s starting gift", "inputs": {"gift": "flip-weapon", "weapon": "CRASH // LASH"}, "lines": [{"order": 0, "text": "The flip weapon CRASH // LASH", "tone": "plain", "dice": []}], "changes": [{"order": 0, "op": "set", "kind": "draft", "key": "0aa4454db6ff2e18", "wording": "", "fields": {"answers": [{"name": {"name": "Bram Tallow"}}, {"name": {"name": "Bram Tallow"}, "gift": {"gift": "flip-weapon", "weapon": "CRASH // LASH"}}]}}]}, "salt": "1a2de8654238956c7d47883383871e52"}]','a513de5072e53a87d61cb97d7f5eca68da6583f1d650ed3e05948382e89dc9a4','1c8ffbd8cf57b5a53c5c9508a8997915bd863acf84b58ce953eb4622efaf5927',1,1,3,'create.gift.choose
0aa4454db6ff2e18
player 2
chooses a new character''s starting gift
the flip weapon crash // lash');
INSERT INTO "play_entry" VALUES(13,13,'Player 2','2026-12-26 09:28:33.604401',13,'Z9z8mH8oEAxsfEAjoyF6Lw','9bf72609bba25cbe2c82003d38a33292f05d87d07e9c660a01e36dd6638b25e9','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "create.rest", "subject": "0aa4454db6ff2e18", "title": "rolls the rest of a new character", "lines": [{"order": 0, "text": "15 halved: Appeal 7", "tone": "plain", "dice": [{"number": 0, "sides": 6, "face": 5}, {"number": 1, "sides": 6, "face": 5}, {"number": 2, "sides": 6, "face": 5}]}, {"order": 1, "text": "9 halved: Dexterity 4", "tone": "plain", "dice": [{"number": 3, "sides": 6, "face": 3}, {"number": 4, "sides": 6, "face": 3}, {"number": 5, "sides": 6, "face": 3}]}, {"order": 2, "text": "11 halved: Endurance 5", "tone": "plain", "dice": [{"number": 6, "sides": 6, "face": 4}, {"number": 7, "sides": 6, "face": 5}, {"number": 8, "sides": 6, "face": 2}]}, {"order": 3, "text": "11 halved: Perception 5", "tone": "plain", "dice": [{"number": 9, "sides": 6, "face": 6}, {"number": 10, "sides": 6, "face": 1}, {"number": 11, "sides": 6, "face": 4}]}, {"order": 4, "text": "11 halved: Tradition 5", "tone": "plain", "dice": [{"number": 12, "sides": 6, "face": 1}, {"number": 13, "sides": 6, "face": 5}, {"number": 14, "sides": 6, "face": 5}]}, {"order": 5, "text": "Backgrounds: Millwright and Chimney Sweep", "tone": "plain", "dice": [{"number": 15, "sides": 14, "face": 8}, {"number": 16, "sides": 13, "face": 3}]}, {"order": 6, "text": "Gear: Hatchet, Lantern, Iron spikes, 170 coins", "tone": "plain", "dice": [{"number": 17, "sides": 8, "face": 3}, {"number": 18, "sides": 16, "face": 5}, {"number": 19, "sides": 15, "face": 10}, {"number": 20, "sides": 6, "face": 5}, {"number": 21, "sides": 6, "face": 6}, {"number": 22, "sides": 6, "face": 6}]}], "changes": [{"order": 0, "op": "set", "kind": "draft", "key": "0aa4454db6ff2e18", "wording": "", "fields": {"answers": [{"name": {"name": "Bram Tallow"}, "gift": {"gift": "flip-weapon", "weapon": "CRASH // LASH"}}, {"name": {"name": "Bram Tallow"}, "gift": {"gift": "flip-weapon", "weapon": "CRASH // LASH"}, "stats": {"appeal": 7, "dexterity": 4, "endurance": 5, "perception": 5, "tradition": 5}}]}}, {"order": 1, "op": "set", "kind": "draft", "key": "0aa4454db6ff2e18", "wording": "", "fields": {"answers": [{"name": {"name": "Bram Tallow"}, "gift": {"gift": "flip-weapon", "weapon": "CRASH // LASH"}, "stats": {"appeal": 7, "dexterity": 4, "endurance": 5, "perception": 5, "tradition": 5}}, {"name": {"name": "Bram Tallow"}, "gift": {"gift": "flip-weapon", "weapon": "CRASH // LASH"}, "stats": {"appeal": 7, "dexterity": 4, "endurance": 5, "perception": 5, "tradition": 5}, "backgrounds": {"first": "Millwright", "second": "Chimney Sweep"}}]}}, {"order": 2, "op": "set", "kind": "draft", "key": "0aa4454db6ff2e18", "wording": "", "fields": {"answers": [{"name": {"name": "Bram Tallow"}, "gift": {"gift": "flip-weapon", "weapon": "CRASH // LASH"}, "stats": {"appeal": 7, "dexterity": 4, "endurance": 5, "perception": 5, "tradition": 5}, "backgrounds": {"first": "Millwright", "second": "Chimney Sweep"}}, {"name": {"name": "Bram Tallow"}, "gift": {"gift": "flip-weapon", "weapon": "CRASH // LASH"}, "stats": {"appeal": 7, "dexterity": 4, "endurance": 5, "perception": 5, "tradition": 5}, "backgrounds": {"first": "Millwright", "second": "Chimney Sweep"}, "gear": {"weapon": "Hatchet", "first": "Lantern", "second": "Iron spikes", "money": 170}}]}}]}, "salt": "8d3dd36c6416d462f2e0c6b140c50734"}]','1c8ffbd8cf57b5a53c5c9508a8997915bd863acf84b58ce953eb4622efaf5927','0960894571c1234e5fa2b12385500a37401331eb49e9964260e89ee552bf634d',1,1,3,'create.rest
0aa4454db6ff2e18
player 2
rolls the rest of a new character
15 halved: appeal 7
9 halved: dexterity 4
11 halved: endurance 5
11 halved: perception 5
11 halved: tradition 5
backgrounds: millwright and chimney sweep
gear: hatchet, lantern, iron spikes, 170 coins');
INSERT INTO "play_entry" VALUES(14,14,'Player 2','2026-12-26 09:28:33.689761',14,'6fT7Y2zjiDyYZsOh9boKAg','b66a21f82fd911802ab5ddfda308fa277eb6e2e9553acbeb9f346a364b0f7016','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "create.finish", "subject": "0aa4454db6ff2e18", "title": "brings Bram Tallow to the table", "lines": [{"order": 0, "text": "Name: Bram Tallow", "tone": "plain", "dice": []}, {"order": 1, "text": "Stats: Appeal 7, Dexterity 4, Endurance 5, Perception 5, Tradition 5", "tone": "plain", "dice": []}, {"order": 2, "text": "Backgrounds: Millwright and Chimney Sweep", "tone": "plain", "dice": []}, {"order": 3, "text": "Gear: Hatchet, Lantern, Iron spikes, 170 coins", "tone": "plain", "dice": []}, {"order": 4, "text": "Starting gift: The flip weapon CRASH // LASH", "tone": "plain", "dice": []}], "changes": [{"order": 0, "op": "remove", "kind": "draft", "key": "0aa4454db6ff2e18", "wording": "", "record": {"key": "0aa4454db6ff2e18", "seat": "d9b1d4c20f5db510", "answers": {"name": {"name": "Bram Tallow"}, "gift": {"gift": "flip-weapon", "weapon": "CRASH // LASH"}, "stats": {"appeal": 7, "dexterity": 4, "endurance": 5, "perception": 5, "tradition": 5}, "backgrounds": {"first": "Millwright", "second": "Chimney Sweep"}, "gear": {"weapon": "Hatchet", "first": "Lantern", "second": "Iron spikes", "money": 170}}}}, {"order": 1, "op": "create", "kind": "character", "key": "3b5089534b2d9568", "wording": "", "record": {"key": "3b5089534b2d9568", "name": "", "seat": "d9b1d4c20f5db510", "hp": 0, "extra_hp": 0, "level": 1, "money": 0, "notes": "", "retired": false, "dead": false, "nature": "person", "partner": "", "shown": false}}, {"order": 2, "op": "set", "kind": "character", "key": "3b5089534b2d9568", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": ""}, "fields": {"name": ["", "Bram Tallow"]}}, {"order": 3, "op": "create", "kind": "stat", "key": "c50a912c7c427a6c", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "c50a912c7c427a6c", "name": "Appeal", "owner": "3b5089534b2d9568", "text": "How readily people, and other powers, warm to you.", "origin": "post", "slug": "appeal", "score": 7}}, {"order": 4, "op": "create", "kind": "stat", "key": "8292defc5320b3ad", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "8292defc5320b3ad", "name": "Dexterity", "owner": "3b5089534b2d9568", "text": "Quick feet and steady hands.", "origin": "post", "slug": "dexterity", "score": 4}}, {"order": 5, "op": "create", "kind": "stat", "key": "6b6612b4151c6b76", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "6b6612b4151c6b76", "name": "Endurance", "owner": "3b5089534b2d9568", "text": "Strength, wind and stubbornness.", "origin": "post", "slug": "endurance", "score": 5}}, {"order": 6, "op": "create", "kind": "stat", "key": "d9964a418676ad78", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "d9964a418676ad78", "name": "Perception", "owner": "3b5089534b2d9568", "text": "What you notice, and how soon.", "origin": "post", "slug": "perception", "score": 5}}, {"order": 7, "op": "create", "kind": "stat", "key": "bcfbf25447243250", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "bcfbf25447243250", "name": "Tradition", "owner": "3b5089534b2d9568", "text": "What you were taught, and how much of it stuck.", "origin": "post", "slug": "tradition", "score": 5}}, {"order": 8, "op": "create", "kind": "skill", "key": "4923d790f54dce81", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "4923d790f54dce81", "name": "Animals", "owner": "3b5089534b2d9568", "text": "Calm, ride, drive or second-guess a beast.", "origin": "post", "slug": "animals", "first_stat": "perception", "second_stat": "", "ranks": 4, "uses": 0}}, {"order": 9, "op": "create", "kind": "skill", "key": "1899bc7c61f90130", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "1899bc7c61f90130", "name": "Archery", "owner": "3b5089534b2d9568", "text": "Attack with anything shot or thrown.", "origin": "post", "slug": "archery", "first_stat": "endurance", "second_stat": "perception", "ranks": 0, "uses": 0}}, {"order": 10, "op": "create", "kind": "skill", "key": "e4844d2a762d3e30", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "e4844d2a762d3e30", "name": "Astral Magic", "owner": "3b5089534b2d9568", "text": "Divination, and the crafting of spells.", "origin": "post", "slug": "astral-magic", "first_stat": "perception", "second_stat": "tradition", "ranks": 0, "uses": 0}}, {"order": 11, "op": "create", "kind": "skill", "key": "3f2e0d06a60f52c7", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "3f2e0d06a60f52c7", "name": "Charismatic Magic", "owner": "3b5089534b2d9568", "text": "Goetia and theurgy: dealing with spirits low and high.", "origin": "post", "slug": "charismatic-magic", "first_stat": "appeal", "second_stat": "tradition", "ranks": 0, "uses": 0}}, {"order": 12, "op": "create", "kind": "skill", "key": "e79e39bbbfc52431", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "e79e39bbbfc52431", "name": "Climbing", "owner": "3b5089534b2d9568", "text": "Walls, cliffs, rigging and trees.", "origin": "post", "slug": "climbing", "first_stat": "dexterity", "second_stat": "endurance", "ranks": 0, "uses": 0}}, {"order": 13, "op": "create", "kind": "skill", "key": "1633f7d71f4b2986", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "1633f7d71f4b2986", "name": "Earthly Magic", "owner": "3b5089534b2d9568", "text": "Medicine and natural philosophy.", "origin": "post", "slug": "earthly-magic", "first_stat": "dexterity", "second_stat": "tradition", "ranks": 0, "uses": 0}}, {"order": 14, "op": "create", "kind": "skill", "key": "2af69b7040d3858b", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "2af69b7040d3858b", "name": "Fighting", "owner": "3b5089534b2d9568", "text": "Attack hand to hand, armed or not.", "origin": "ours", "slug": "fighting", "first_stat": "dexterity", "second_stat": "endurance", "ranks": 0, "uses": 0}}, {"order": 15, "op": "create", "kind": "skill", "key": "8033a37d8fd0c01d", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "8033a37d8fd0c01d", "name": "Folklore", "owner": "3b5089534b2d9568", "text": "Know what the old people say about it.", "origin": "post", "slug": "folklore", "first_stat": "tradition", "second_stat": "", "ranks": 6, "uses": 0}}, {"order": 16, "op": "create", "kind": "skill", "key": "1c4d0f6d815115f8", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "1c4d0f6d815115f8", "name": "Foraging", "owner": "3b5089534b2d9568", "text": "Find food, water, shelter and the way home.", "origin": "ours", "slug": "foraging", "first_stat": "endurance", "second_stat": "tradition", "ranks": 0, "uses": 0}}, {"order": 17, "op": "create", "kind": "skill", "key": "44201ff4b6589af3", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "44201ff4b6589af3", "name": "Haggling", "owner": "3b5089534b2d9568", "text": "Learn what they want, and what they will take.", "origin": "ours", "slug": "haggling", "first_stat": "appeal", "second_stat": "perception", "ranks": 0, "uses": 0}}, {"order": 18, "op": "create", "kind": "skill", "key": "d626a31b1cb061b9", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "d626a31b1cb061b9", "name": "Intimidation", "owner": "3b5089534b2d9568", "text": "Make the alternative vivid.", "origin": "ours", "slug": "intimidation", "first_stat": "appeal", "second_stat": "endurance", "ranks": 0, "uses": 0}}, {"order": 19, "op": "create", "kind": "skill", "key": "f42e13ee42995ea4", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "f42e13ee42995ea4", "name": "Languages", "owner": "3b5089534b2d9568", "text": "Get the gist of a strange tongue or script.", "origin": "ours", "slug": "languages", "first_stat": "tradition", "second_stat": "", "ranks": 4, "uses": 0}}, {"order": 20, "op": "create", "kind": "skill", "key": "e58762a677fb9ccc", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "e58762a677fb9ccc", "name": "Legerdemain", "owner": "3b5089534b2d9568", "text": "Purses, locks, cards and cups.", "origin": "ours", "slug": "legerdemain", "first_stat": "dexterity", "second_stat": "", "ranks": 4, "uses": 0}}, {"order": 21, "op": "create", "kind": "skill", "key": "136ea69e4da52600", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "136ea69e4da52600", "name": "Oratory", "owner": "3b5089534b2d9568", "text": "Move a crowd, a court or a stubborn friend.", "origin": "ours", "slug": "oratory", "first_stat": "appeal", "second_stat": "", "ranks": 6, "uses": 0}}, {"order": 22, "op": "create", "kind": "skill", "key": "3d158964f6c83465", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "3d158964f6c83465", "name": "Performance", "owner": "3b5089534b2d9568", "text": "Sing, dance, tumble or pass as someone else.", "origin": "ours", "slug": "performance", "first_stat": "appeal", "second_stat": "dexterity", "ranks": 0, "uses": 0}}, {"order": 23, "op": "create", "kind": "skill", "key": "55174b93b882c038", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "55174b93b882c038", "name": "Seafaring", "owner": "3b5089534b2d9568", "text": "Handle a boat and read the weather.", "origin": "ours", "slug": "seafaring", "first_stat": "endurance", "second_stat": "perception", "ranks": 0, "uses": 0}}, {"order": 24, "op": "create", "kind": "skill", "key": "940ceba12f356195", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "940ceba12f356195", "name": "Searching", "owner": "3b5089534b2d9568", "text": "Find the track, the trap or the loose brick.", "origin": "ours", "slug": "searching", "first_stat": "perception", "second_stat": "", "ranks": 6, "uses": 0}}, {"order": 25, "op": "create", "kind": "skill", "key": "29dcbea6a8775c61", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "29dcbea6a8775c61", "name": "Stealth", "owner": "3b5089534b2d9568", "text": "Go unseen and unheard.", "origin": "ours", "slug": "stealth", "first_stat": "dexterity", "second_stat": "perception", "ranks": 0, "uses": 0}}, {"order": 26, "op": "create", "kind": "skill", "key": "aaf659cf6a9293fb", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "aaf659cf6a9293fb", "name": "Swimming", "owner": "3b5089534b2d9568", "text": "Stay on the right side of the water.", "origin": "ours", "slug": "swimming", "first_stat": "endurance", "second_stat": "", "ranks": 4, "uses": 0}}, {"order": 27, "op": "create", "kind": "skill", "key": "27577ef372053e4c", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "27577ef372053e4c", "name": "Tinkering", "owner": "3b5089534b2d9568", "text": "Make, mend, jam or rig a device.", "origin": "ours", "slug": "tinkering", "first_stat": "dexterity", "second_stat": "tradition", "ranks": 0, "uses": 0}}, {"order": 28, "op": "create", "kind": "background", "key": "fe08597e9c5c5848", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "fe08597e9c5c5848", "name": "Millwright", "owner": "3b5089534b2d9568", "text": "You know what makes a wheel turn, and what it is like under one.", "origin": "ours", "first_skill": "tinkering", "second_skill": "swimming", "bonus": 2, "hp": 0}}, {"order": 29, "op": "create", "kind": "background", "key": "81c1fa547b9f5691", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "81c1fa547b9f5691", "name": "Chimney Sweep", "owner": "3b5089534b2d9568", "text": "You have been inside all the best houses, by the worst door.", "origin": "ours", "first_skill": "climbing", "second_skill": "searching", "bonus": 2, "hp": 0}}, {"order": 30, "op": "create", "kind": "item", "key": "94d9669ac6076b60", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "94d9669ac6076b60", "name": "Hatchet", "owner": "3b5089534b2d9568", "text": "Firewood, doors and arguments.", "origin": "ours", "quantity": 1, "damage": "ordinary", "dice": "", "ranged": false, "armour": 0, "bulk": "ordinary", "effect": ""}}, {"order": 31, "op": "create", "kind": "item", "key": "6262597d8499eea7", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "6262597d8499eea7", "name": "Lantern", "owner": "3b5089534b2d9568", "text": "With oil for a night.", "origin": "ours", "quantity": 1, "damage": "none", "dice": "", "ranged": false, "armour": 0, "bulk": "ordinary", "effect": ""}}, {"order": 32, "op": "create", "kind": "item", "key": "fc31783d6b7525c7", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "fc31783d6b7525c7", "name": "Iron spikes", "owner": "3b5089534b2d9568", "text": "Hold a door shut or a rope fast.", "origin": "ours", "quantity": 6, "damage": "none", "dice": "", "ranged": false, "armour": 0, "bulk": "ordinary", "effect": ""}}, {"order": 33, "op": "add", "kind": "character", "key": "3b5089534b2d9568", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "field": "money", "amount": 170, "after": 170}, {"order": 34, "op": "create", "kind": "flip-weapon", "key": "bd6ddcef4368e8f7", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "bd6ddcef4368e8f7", "name": "CRASH // LASH", "owner": "3b5089534b2d9568", "text": "", "origin": "post", "flipped": false, "wounds": 0, "front_name": "CRASH", "front_text": "A mace whose head is an iron fist. Its hardest blow floors the foe or sends them reeling, whichever they prefer.", "front_damage": "ordinary", "front_trigger": "highest", "front_cue": "The foe falls or staggers back, as they choose", "front_quirk": "none", "back_name": "LASH", "back_text": "A chain whip tipped with an iron hand. Disarm, tangle or trip a foe to haul the two of you together and deal the higher of 2d6.", "back_damage": "awkward", "back_trigger": "snare", "back_cue": "One of you is hauled to the other, as the foe chooses", "back_quirk": "none"}}, {"order": 35, "op": "add", "kind": "character", "key": "3b5089534b2d9568", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "field": "hp", "amount": 7, "after": 7}]}, "salt": "bd578c404a6765dfb930320b37b0072e"}]','0960894571c1234e5fa2b12385500a37401331eb49e9964260e89ee552bf634d','332e2e40212a1da06460c3ee322848e01a434f2896b074fec545e469a8445be1',1,1,3,'create.finish
0aa4454db6ff2e18
136ea69e4da52600
1633f7d71f4b2986
1899bc7c61f90130
1c4d0f6d815115f8
27577ef372053e4c
29dcbea6a8775c61
2af69b7040d3858b
3b5089534b2d9568
3d158964f6c83465
3f2e0d06a60f52c7
44201ff4b6589af3
4923d790f54dce81
55174b93b882c038
6262597d8499eea7
6b6612b4151c6b76
8033a37d8fd0c01d
81c1fa547b9f5691
8292defc5320b3ad
940ceba12f356195
94d9669ac6076b60
aaf659cf6a9293fb
bcfbf25447243250
bd6ddcef4368e8f7
c50a912c7c427a6c
d626a31b1cb061b9
d9964a418676ad78
e4844d2a762d3e30
e58762a677fb9ccc
e79e39bbbfc52431
f42e13ee42995ea4
fc31783d6b7525c7
fe08597e9c5c5848
player 2
brings bram tallow to the table
name: bram tallow
stats: appeal 7, dexterity 4, endurance 5, perception 5, tradition 5
backgrounds: millwright and chimney sweep
gear: hatchet, lantern, iron spikes, 170 coins
starting gift: the flip weapon crash // lash');
INSERT INTO "play_entry" VALUES(15,15,'Player 3','2026-12-26 09:28:33.706459',15,'VzEqhzB9y7nOU6c9NuAQaw','f251b7b6ed0deed421791f66cc3af0fd32fef789e86f583700807921052f89b2','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "create.start", "subject": "table", "title": "starts a new character", "changes": [{"order": 0, "op": "create", "kind": "draft", "key": "04ce92e0e7bdf61a", "wording": "", "record": {"key": "04ce92e0e7bdf61a", "seat": "fe6fb7b96bfd55db", "answers": {}}}]}, "salt": "8f279e3608a05d648971c2d983061a1c"}]','332e2e40212a1da06460c3ee322848e01a434f2896b074fec545e469a8445be1','84fe2f0939d5f6cf6ec88303cd651f03c11d0735b878149ea76a126cbcad374a',1,1,4,'create.start
04ce92e0e7bdf61a
table
player 3
starts a new character');
INSERT INTO "play_entry" VALUES(16,16,'Player 3','2026-12-26 09:28:33.716752',16,'iI-fccIn-SQCZ6z3NNjIeQ','70f8b93a7efffe200eb4300b6d56f40dcfc93458cb99ce62a2655d124e6d5c57','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "create.name.choose", "subject": "04ce92e0e7bdf61a", "title": "chooses a new character''s name", "inputs": {"name": "Quill Halfpenny"}, "lines": [{"order": 0, "text": "Quill Halfpenny", "tone": "plain", "dice": []}], "changes": [{"order": 0, "op": "set", "kind": "draft", "key": "04ce92e0e7bdf61a", "wording": "", "fields": {"answers": [{}, {"name": {"name": "Quill Halfpenny"}}]}}]}, "salt": "44a00b29394e890eed450ff5358ea85c"}]','84fe2f0939d5f6cf6ec88303cd651f03c11d0735b878149ea76a126cbcad374a','d59ef0f471f342c5a375c88aefd1144557007de1df4b6e1763937efbdf61fe38',1,1,4,'create.name.choose
04ce92e0e7bdf61a
player 3
chooses a new character''s name
quill halfpenny');
INSERT INTO "play_entry" VALUES(17,17,'Player 3','2026-12-26 09:28:33.732595',17,'z39zGgPcGOTCzla5G3uoBw','f7172565ca7c54d5810c8e37889aa9e0077f5b1946a46210e9e8d99084364184','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "create.gift.choose", "subject": "04ce92e0e7bdf61a", "title": "chooses a new character''s starting gift", "inputs": {"gift": "tale", "tale": "Survived A Massacre"}, "lines": [{"order": 0, "text": "The tale Survived A Massacre", "tone": "plain", "dice": []}], "changes": [{"order": 0, "op": "set", "kind": "draft", "key": "04ce92e0e7bdf61a", "wording": "", "fields": {"answers": [{"name": {"name": "Quill Halfpenny"}}, {"name": {"name": "Quill Halfpenny"}, "gift": {"gift": "tale", "tale": "Survived A Massacre"}}]}}]}, "salt": "a2ef5869d98ca3b8d7181d313b826b7d"}]','d59ef0f471f342c5a375c88aefd1144557007de1df4b6e1763937efbdf61fe38','b708607891147f1e5e631dbaa230cf571866e9e56c85e08b58884f42f5ce62f3',1,1,4,'create.gift.choose
04ce92e0e7bdf61a
player 3
chooses a new character''s starting gift
the tale survived a massacre');
INSERT INTO "play_entry" VALUES(18,18,'Player 3','2026-12-26 09:28:33.740966',18,'qIwJQXbsAg-kSqs-gPWhEw','a1875055e2b0c79e5cbfa71ee81a8ff47f89fc6a3df04581a8174237940ed154','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "create.rest", "subject": "04ce92e0e7bdf61a", "title": "rolls the rest of a new character", "lines": [{"order": 0, "text": "10 halved: Appeal 5", "tone": "plain", "dice": [{"number": 0, "sides": 6, "face": 1}, {"number": 1, "sides": 6, "face": 5}, {"number": 2, "sides": 6, "face": 4}]}, {"order": 1, "text": "9 halved: Dexterity 4", "tone": "plain", "dice": [{"number": 3, "sides": 6, "face": 5}, {"number": 4, "sides": 6, "face": 2}, {"number": 5, "sides": 6, "face": 2}]}, {"order": 2, "text": "8 halved: Endurance 4", "tone": "plain", "dice": [{"number": 6, "sides": 6, "face": 2}, {"number": 7, "sides": 6, "face": 3}, {"number": 8, "sides": 6, "face": 3}]}, {"order": 3, "text": "11 halved: Perception 5", "tone": "plain", "dice": [{"number": 9, "sides": 6, "face": 5}, {"number": 10, "sides": 6, "face": 1}, {"number": 11, "sides": 6, "face": 5}]}, {"order": 4, "text": "15 halved: Tradition 7", "tone": "plain", "dice": [{"number": 12, "sides": 6, "face": 5}, {"number": 13, "sides": 6, "face": 6}, {"number": 14, "sides": 6, "face": 4}]}, {"order": 5, "text": "Backgrounds: Stargazer and Chimney Sweep", "tone": "plain", "dice": [{"number": 15, "sides": 14, "face": 12}, {"number": 16, "sides": 13, "face": 3}]}, {"order": 6, "text": "Gear: Sword, Pen and ink, Rations, 80 coins", "tone": "plain", "dice": [{"number": 17, "sides": 8, "face": 1}, {"number": 18, "sides": 16, "face": 15}, {"number": 19, "sides": 15, "face": 7}, {"number": 20, "sides": 6, "face": 5}, {"number": 21, "sides": 6, "face": 1}, {"number": 22, "sides": 6, "face": 2}]}], "changes": [{"order": 0, "op": "set", "kind": "draft", "key": "04ce92e0e7bdf61a", "wording": "", "fields": {"answers": [{"name": {"name": "Quill Halfpenny"}, "gift": {"gift": "tale", "tale": "Survived A Massacre"}}, {"name": {"name": "Quill Halfpenny"}, "gift": {"gift": "tale", "tale": "Survived A Massacre"}, "stats": {"appeal": 5, "dexterity": 4, "endurance": 4, "perception": 5, "tradition": 7}}]}}, {"order": 1, "op": "set", "kind": "draft", "key": "04ce92e0e7bdf61a", "wording": "", "fields": {"answers": [{"name": {"name": "Quill Halfpenny"}, "gift": {"gift": "tale", "tale": "Survived A Massacre"}, "stats": {"appeal": 5, "dexterity": 4, "endurance": 4, "perception": 5, "tradition": 7}}, {"name": {"name": "Quill Halfpenny"}, "gift": {"gift": "tale", "tale": "Survived A Massacre"}, "stats": {"appeal": 5, "dexterity": 4, "endurance": 4, "perception": 5, "tradition": 7}, "backgrounds": {"first": "Stargazer", "second": "Chimney Sweep"}}]}}, {"order": 2, "op": "set", "kind": "draft", "key": "04ce92e0e7bdf61a", "wording": "", "fields": {"answers": [{"name": {"name": "Quill Halfpenny"}, "gift": {"gift": "tale", "tale": "Survived A Massacre"}, "stats": {"appeal": 5, "dexterity": 4, "endurance": 4, "perception": 5, "tradition": 7}, "backgrounds": {"first": "Stargazer", "second": "Chimney Sweep"}}, {"name": {"name": "Quill Halfpenny"}, "gift": {"gift": "tale", "tale": "Survived A Massacre"}, "stats": {"appeal": 5, "dexterity": 4, "endurance": 4, "perception": 5, "tradition": 7}, "backgrounds": {"first": "Stargazer", "second": "Chimney Sweep"}, "gear": {"weapon": "Sword", "first": "Pen and ink", "second": "Rations", "money": 80}}]}}]}, "salt": "6a5b677a2661af7c12e454cfa5419c7e"}]','b708607891147f1e5e631dbaa230cf571866e9e56c85e08b58884f42f5ce62f3','94002d926ca79a6518189c4db1bc39b9ae53fe7159645edbb1e858798cbc1a12',1,1,4,'create.rest
04ce92e0e7bdf61a
player 3
rolls the rest of a new character
10 halved: appeal 5
9 halved: dexterity 4
8 halved: endurance 4
11 halved: perception 5
15 halved: tradition 7
backgrounds: stargazer and chimney sweep
gear: sword, pen and ink, rations, 80 coins');
INSERT INTO "play_entry" VALUES(19,19,'Player 3','2026-12-26 09:28:33.790490',19,'6tFEknkIynwE14L7Mdc3Kw','7d9e3fbd92be55e986d21b3720247f5ca88dcee3d2186c8b27068bef57747055','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "create.finish", "subject": "04ce92e0e7bdf61a", "title": "brings Quill Halfpenny to the table", "lines": [{"order": 0, "text": "Name: Quill Halfpenny", "tone": "plain", "dice": []}, {"order": 1, "text": "Stats: Appeal 5, Dexterity 4, Endurance 4, Perception 5, Tradition 7", "tone": "plain", "dice": []}, {"order": 2, "text": "Backgrounds: Stargazer and Chimney Sweep", "tone": "plain", "dice": []}, {"order": 3, "text": "Gear: Sword, Pen and ink, Rations, 80 coins", "tone": "plain", "dice": []}, {"order": 4, "text": "Starting gift: The tale Survived A Massacre", "tone": "plain", "dice": []}], "changes": [{"order": 0, "op": "remove", "kind": "draft", "key": "04ce92e0e7bdf61a", "wording": "", "record": {"key": "04ce92e0e7bdf61a", "seat": "fe6fb7b96bfd55db", "answers": {"name": {"name": "Quill Halfpenny"}, "gift": {"gift": "tale", "tale": "Survived A Massacre"}, "stats": {"appeal": 5, "dexterity": 4, "endurance": 4, "perception": 5, "tradition": 7}, "backgrounds": {"first": "Stargazer", "second": "Chimney Sweep"}, "gear": {"weapon": "Sword", "first": "Pen and ink", "second": "Rations", "money": 80}}}}, {"order": 1, "op": "create", "kind": "character", "key": "81b028d6cf32ae8d", "wording": "", "record": {"key": "81b028d6cf32ae8d", "name": "", "seat": "fe6fb7b96bfd55db", "hp": 0, "extra_hp": 0, "level": 1, "money": 0, "notes": "", "retired": false, "dead": false, "nature": "person", "partner": "", "shown": false}}, {"order": 2, "op": "set", "kind": "character", "key": "81b028d6cf32ae8d", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": ""}, "fields": {"name": ["", "Quill Halfpenny"]}}, {"order": 3, "op": "create", "kind": "stat", "key": "15b5e8708869eac9", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "15b5e8708869eac9", "name": "Appeal", "owner": "81b028d6cf32ae8d", "text": "How readily people, and other powers, warm to you.", "origin": "post", "slug": "appeal", "score": 5}}, {"order": 4, "op": "create", "kind": "stat", "key": "38ac81ff7be2a6e6", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "38ac81ff7be2a6e6", "name": "Dexterity", "owner": "81b028d6cf32ae8d", "text": "Quick feet and steady hands.", "origin": "post", "slug": "dexterity", "score": 4}}, {"order": 5, "op": "create", "kind": "stat", "key": "c4d55aa2e584f011", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "c4d55aa2e584f011", "name": "Endurance", "owner": "81b028d6cf32ae8d", "text": "Strength, wind and stubbornness.", "origin": "post", "slug": "endurance", "score": 4}}, {"order": 6, "op": "create", "kind": "stat", "key": "a0a4137fd55a6f7f", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "a0a4137fd55a6f7f", "name": "Perception", "owner": "81b028d6cf32ae8d", "text": "What you notice, and how soon.", "origin": "post", "slug": "perception", "score": 5}}, {"order": 7, "op": "create", "kind": "stat", "key": "35b62db73b5c5014", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "35b62db73b5c5014", "name": "Tradition", "owner": "81b028d6cf32ae8d", "text": "What you were taught, and how much of it stuck.", "origin": "post", "slug": "tradition", "score": 7}}, {"order": 8, "op": "create", "kind": "skill", "key": "c7709cdee936ecd2", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "c7709cdee936ecd2", "name": "Animals", "owner": "81b028d6cf32ae8d", "text": "Calm, ride, drive or second-guess a beast.", "origin": "post", "slug": "animals", "first_stat": "perception", "second_stat": "", "ranks": 4, "uses": 0}}, {"order": 9, "op": "create", "kind": "skill", "key": "c81a165fc5da0bd8", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "c81a165fc5da0bd8", "name": "Archery", "owner": "81b028d6cf32ae8d", "text": "Attack with anything shot or thrown.", "origin": "post", "slug": "archery", "first_stat": "endurance", "second_stat": "perception", "ranks": 0, "uses": 0}}, {"order": 10, "op": "create", "kind": "skill", "key": "e88fe7e2bceb24f2", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "e88fe7e2bceb24f2", "name": "Astral Magic", "owner": "81b028d6cf32ae8d", "text": "Divination, and the crafting of spells.", "origin": "post", "slug": "astral-magic", "first_stat": "perception", "second_stat": "tradition", "ranks": 0, "uses": 0}}, {"order": 11, "op": "create", "kind": "skill", "key": "e8d56d8c801688a1", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "e8d56d8c801688a1", "name": "Charismatic Magic", "owner": "81b028d6cf32ae8d", "text": "Goetia and theurgy: dealing with spirits low and high.", "origin": "post", "slug": "charismatic-magic", "first_stat": "appeal", "second_stat": "tradition", "ranks": 0, "uses": 0}}, {"order": 12, "op": "create", "kind": "skill", "key": "9546a03f6632f06f", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "9546a03f6632f06f", "name": "Climbing", "owner": "81b028d6cf32ae8d", "text": "Walls, cliffs, rigging and trees.", "origin": "post", "slug": "climbing", "first_stat": "dexterity", "second_stat": "endurance", "ranks": 0, "uses": 0}}, {"order": 13, "op": "create", "kind": "skill", "key": "c0a665e56188303e", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "c0a665e56188303e", "name": "Earthly Magic", "owner": "81b028d6cf32ae8d", "text": "Medicine and natural philosophy.", "origin": "post", "slug": "earthly-magic", "first_stat": "dexterity", "second_stat": "tradition", "ranks": 0, "uses": 0}}, {"order": 14, "op": "create", "kind": "skill", "key": "c26fbb5b61467659", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "c26fbb5b61467659", "name": "Fighting", "owner": "81b028d6cf32ae8d", "text": "Attack hand to hand, armed or not.", "origin": "ours", "slug": "fighting", "first_stat": "dexterity", "second_stat": "endurance", "ranks": 0, "uses": 0}}, {"order": 15, "op": "create", "kind": "skill", "key": "1830d50c2aa82053", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "1830d50c2aa82053", "name": "Folklore", "owner": "81b028d6cf32ae8d", "text": "Know what the old people say about it.", "origin": "post", "slug": "folklore", "first_stat": "tradition", "second_stat": "", "ranks": 6, "uses": 0}}, {"order": 16, "op": "create", "kind": "skill", "key": "3c4137dc16938ed6", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "3c4137dc16938ed6", "name": "Foraging", "owner": "81b028d6cf32ae8d", "text": "Find food, water, shelter and the way home.", "origin": "ours", "slug": "foraging", "first_stat": "endurance", "second_stat": "tradition", "ranks": 0, "uses": 0}}, {"order": 17, "op": "create", "kind": "skill", "key": "3c376c594bdbdc6c", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "3c376c594bdbdc6c", "name": "Haggling", "owner": "81b028d6cf32ae8d", "text": "Learn what they want, and what they will take.", "origin": "ours", "slug": "haggling", "first_stat": "appeal", "second_stat": "perception", "ranks": 0, "uses": 0}}, {"order": 18, "op": "create", "kind": "skill", "key": "a9506d85c694c098", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "a9506d85c694c098", "name": "Intimidation", "owner": "81b028d6cf32ae8d", "text": "Make the alternative vivid.", "origin": "ours", "slug": "intimidation", "first_stat": "appeal", "second_stat": "endurance", "ranks": 0, "uses": 0}}, {"order": 19, "op": "create", "kind": "skill", "key": "0dbb1f9db0f4cfd3", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "0dbb1f9db0f4cfd3", "name": "Languages", "owner": "81b028d6cf32ae8d", "text": "Get the gist of a strange tongue or script.", "origin": "ours", "slug": "languages", "first_stat": "tradition", "second_stat": "", "ranks": 4, "uses": 0}}, {"order": 20, "op": "create", "kind": "skill", "key": "6a7a1e8568fe7d28", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "6a7a1e8568fe7d28", "name": "Legerdemain", "owner": "81b028d6cf32ae8d", "text": "Purses, locks, cards and cups.", "origin": "ours", "slug": "legerdemain", "first_stat": "dexterity", "second_stat": "", "ranks": 4, "uses": 0}}, {"order": 21, "op": "create", "kind": "skill", "key": "48aefc0d993aa1fa", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "48aefc0d993aa1fa", "name": "Oratory", "owner": "81b028d6cf32ae8d", "text": "Move a crowd, a court or a stubborn friend.", "origin": "ours", "slug": "oratory", "first_stat": "appeal", "second_stat": "", "ranks": 6, "uses": 0}}, {"order": 22, "op": "create", "kind": "skill", "key": "b7aaee7198ed960f", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "b7aaee7198ed960f", "name": "Performance", "owner": "81b028d6cf32ae8d", "text": "Sing, dance, tumble or pass as someone else.", "origin": "ours", "slug": "performance", "first_stat": "appeal", "second_stat": "dexterity", "ranks": 0, "uses": 0}}, {"order": 23, "op": "create", "kind": "skill", "key": "eaa4699477514580", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "eaa4699477514580", "name": "Seafaring", "owner": "81b028d6cf32ae8d", "text": "Handle a boat and read the weather.", "origin": "ours", "slug": "seafaring", "first_stat": "endurance", "second_stat": "perception", "ranks": 0, "uses": 0}}, {"order": 24, "op": "create", "kind": "skill", "key": "5d11e67d0777c31e", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "5d11e67d0777c31e", "name": "Searching", "owner": "81b028d6cf32ae8d", "text": "Find the track, the trap or the loose brick.", "origin": "ours", "slug": "searching", "first_stat": "perception", "second_stat": "", "ranks": 6, "uses": 0}}, {"order": 25, "op": "create", "kind": "skill", "key": "60a47da4575f7b09", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "60a47da4575f7b09", "name": "Stealth", "owner": "81b028d6cf32ae8d", "text": "Go unseen and unheard.", "origin": "ours", "slug": "stealth", "first_stat": "dexterity", "second_stat": "perception", "ranks": 0, "uses": 0}}, {"order": 26, "op": "create", "kind": "skill", "key": "79cac17b6dc50575", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "79cac17b6dc50575", "name": "Swimming", "owner": "81b028d6cf32ae8d", "text": "Stay on the right side of the water.", "origin": "ours", "slug": "swimming", "first_stat": "endurance", "second_stat": "", "ranks": 4, "uses": 0}}, {"order": 27, "op": "create", "kind": "skill", "key": "7297566cccae8cd8", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "7297566cccae8cd8", "name": "Tinkering", "owner": "81b028d6cf32ae8d", "text": "Make, mend, jam or rig a device.", "origin": "ours", "slug": "tinkering", "first_stat": "dexterity", "second_stat": "tradition", "ranks": 0, "uses": 0}}, {"order": 28, "op": "create", "kind": "background", "key": "b03c105271cca996", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "b03c105271cca996", "name": "Stargazer", "owner": "81b028d6cf32ae8d", "text": "You foretold your patron''s death, and left the night before.", "origin": "ours", "first_skill": "astral-magic", "second_skill": "languages", "bonus": 2, "hp": 0}}, {"order": 29, "op": "create", "kind": "background", "key": "a15a93bdb5b78f34", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "a15a93bdb5b78f34", "name": "Chimney Sweep", "owner": "81b028d6cf32ae8d", "text": "You have been inside all the best houses, by the worst door.", "origin": "ours", "first_skill": "climbing", "second_skill": "searching", "bonus": 2, "hp": 0}}, {"order": 30, "op": "create", "kind": "item", "key": "706b98eb0426e5ba", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "706b98eb0426e5ba", "name": "Sword", "owner": "81b028d6cf32ae8d", "text": "Says that you are somebody, or robbed somebody.", "origin": "ours", "quantity": 1, "damage": "ordinary", "dice": "", "ranged": false, "armour": 0, "bulk": "ordinary", "effect": ""}}, {"order": 31, "op": "create", "kind": "item", "key": "739720d9213a8c6b", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "739720d9213a8c6b", "name": "Pen and ink", "owner": "81b028d6cf32ae8d", "text": "With six sheets of decent paper.", "origin": "ours", "quantity": 1, "damage": "none", "dice": "", "ranged": false, "armour": 0, "bulk": "ordinary", "effect": ""}}, {"order": 32, "op": "create", "kind": "item", "key": "bd93330c2bbcfe2d", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "bd93330c2bbcfe2d", "name": "Rations", "owner": "81b028d6cf32ae8d", "text": "A day''s bread, cheese and onion each.", "origin": "ours", "quantity": 3, "damage": "none", "dice": "", "ranged": false, "armour": 0, "bulk": "ordinary", "effect": ""}}, {"order": 33, "op": "add", "kind": "character", "key": "81b028d6cf32ae8d", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "field": "money", "amount": 80, "after": 80}, {"order": 34, "op": "create", "kind": "tale", "key": "783826118721bc52", "wording": "Quill Halfpenny: Survived A Massacre is proven", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "783826118721bc52", "name": "Survived A Massacre", "owner": "81b028d6cf32ae8d", "text": "Given a minute, you can hide as well as a secret door is hidden.", "origin": "post", "peril": "being found", "standing": "proven", "point": null}}, {"order": 35, "op": "add", "kind": "character", "key": "81b028d6cf32ae8d", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "field": "hp", "amount": 6, "after": 6}]}, "salt": "196a3df1a9a194fcd1e9193e4f0250a9"}]','94002d926ca79a6518189c4db1bc39b9ae53fe7159645edbb1e858798cbc1a12','5a44c0e661c8d2c44020c09dc2e27a9c25f437d252a3c0a3cc6f32257632608d',1,1,4,'create.finish
04ce92e0e7bdf61a
0dbb1f9db0f4cfd3
15b5e8708869eac9
1830d50c2aa82053
35b62db73b5c5014
38ac81ff7be2a6e6
3c376c594bdbdc6c
3c4137dc16938ed6
48aefc0d993aa1fa
5d11e67d0777c31e
60a47da4575f7b09
6a7a1e8568fe7d28
706b98eb0426e5ba
7297566cccae8cd8
739720d9213a8c6b
783826118721bc52
79cac17b6dc50575
81b028d6cf32ae8d
9546a03f6632f06f
a0a4137fd55a6f7f
a15a93bdb5b78f34
a9506d85c694c098
b03c105271cca996
b7aaee7198ed960f
bd93330c2bbcfe2d
c0a665e56188303e
c26fbb5b61467659
c4d55aa2e584f011
c7709cdee936ecd2
c81a165fc5da0bd8
e88fe7e2bceb24f2
e8d56d8c801688a1
eaa4699477514580
player 3
brings quill halfpenny to the table
name: quill halfpenny
stats: appeal 5, dexterity 4, endurance 4, perception 5, tradition 7
backgrounds: stargazer and chimney sweep
gear: sword, pen and ink, rations, 80 coins
starting gift: the tale survived a massacre
quill halfpenny: survived a massacre is proven');
INSERT INTO "play_entry" VALUES(20,20,'GM','2026-12-26 09:28:33.803079',20,'dNtxS3slouzs90BsX-j_uA','3d42b2c4d5f3a2d48f72cda926ad4ecd2b4a329cd7ecc2a198a121b3843fa0ff','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "session.end", "title": "ends session 1", "seals": {"open secret": "d94ac8b8e3e094d073791530523a5b0154d0b2c826ebd9d6a7f84fb262c8f9d8"}}, "salt": "f1112c7b8c979d8d9247a80521dfc3fb"}, {"audience": {"everyone": false, "seats": []}, "body": {"seals": {"hidden secret": "2de1e2ee0535b5c83f472f39d36942c748a587f5205e50281c7e99ebb2a46e0b"}}, "salt": "375cc1934def5769bd83882f74aa57b9"}]','5a44c0e661c8d2c44020c09dc2e27a9c25f437d252a3c0a3cc6f32257632608d','e9b61ea27ae6ed8287e59408431e29aaea4ce0d944ffd8ae03ad67fb10f3d4fe',1,1,1,'session.end
gm
ends session 1');
INSERT INTO "play_entry" VALUES(21,21,'GM','2026-12-26 09:28:33.813396',21,'KS4dqL7pp6Ma7gIVaWo5mQ','07b95a0869e17170f8cb398c3e675486ac873bf0f354d679e82c01fb38b84ad2','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "session.open", "title": "opens session 2", "seals": {"open seal": "650964a3222f3c64aade6ea76e1e04e8755be9a3d0670662f7413e7c0d07d9f4", "hidden seal": "d7d3a923211e99fb9f8e1e618aee26354134aa966d06bef349f86fa29b1c409d"}}, "salt": "dde717b1e4f02443601949053adcde97"}]','e9b61ea27ae6ed8287e59408431e29aaea4ce0d944ffd8ae03ad67fb10f3d4fe','4194ee46253ddca6984a846646e4548c927a9a45a0ae2163cab3a5f0b768a93e',1,2,1,'session.open
gm
opens session 2');
INSERT INTO "play_entry" VALUES(22,22,'GM','2026-12-26 09:28:33.825034',22,'m2T3u_aWsf1bWQCwwq-LuQ','15094bc7c77f3a81fbc5529ac590b6a85705086ef84262045243cbe5c25ce50e','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "time.pass", "subject": "table", "title": "lets 2 days 11 hours pass", "inputs": {"amount": 59, "unit": "hours"}, "changes": [{"order": 0, "op": "set", "kind": "table", "key": "table", "wording": "It is day 3, 19:00", "fields": {"minute": [480, 4020]}}]}, "salt": "a0587e6e1ef42ee1efdb06c1aaaa3d54"}]','4194ee46253ddca6984a846646e4548c927a9a45a0ae2163cab3a5f0b768a93e','b24b2305a3e4167df85aab80a1e04b7b47297e0c35a2de542259503168161eb9',1,2,1,'time.pass
table
gm
lets 2 days 11 hours pass
it is day 3, 19:00');
INSERT INTO "play_entry" VALUES(23,23,'GM','2026-12-26 09:28:33.835178',23,'OvD0-c4HhilgfZCDN3VjeQ','c38eb4f7e94201e7b5ebc87f64d34b6703415f13465f3e1742af706c45d7fa55','[{"audience": {"everyone": false, "seats": []}, "body": {"move": "orbs.place", "subject": "table", "title": "places an orb", "inputs": {"orb": "unawakened", "awake": false}, "changes": [{"order": 0, "op": "create", "kind": "orb", "key": "2a13da5a3b3ed529", "wording": "Unawakened orb is out in the world", "record": {"key": "2a13da5a3b3ed529", "name": "Unawakened orb", "owner": null, "text": "", "origin": "post", "power": "", "domain": "", "awake": false, "wakes_at": null, "taught": [], "gripped": [], "prisoners": []}}], "meant_for": {"everyone": true, "seats": []}}, "salt": "f63ad1a0d5c9defa6926fad48b93afd9"}, {"audience": {"everyone": false, "seats": []}, "body": {"meant_for": {"everyone": false, "seats": []}}, "salt": "f9a47a771785593c1313360da5805854"}]','b24b2305a3e4167df85aab80a1e04b7b47297e0c35a2de542259503168161eb9','298c3e14468db6d99d009aabb14307ef744af51247f95179a651d268b33cc239',1,2,1,'orbs.place
2a13da5a3b3ed529
table
gm
places an orb
unawakened orb is out in the world');
INSERT INTO "play_entry" VALUES(24,24,'GM','2026-12-26 09:28:33.841059',24,'4d9w0Ck8hFNcfQ4DjLd4TQ','39ff60ce557b1f8e49cb72bcd315658280cf448ddbeb067dd719e728df5be34b','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "talk", "subject": "table", "title": "says", "inputs": {"words": "The tide is out. The abbey''s west door stands open, hung with weed."}, "lines": [{"order": 0, "text": "\u201cThe tide is out. The abbey''s west door stands open, hung with weed.\u201d", "tone": "plain", "dice": []}]}, "salt": "a347e84453e2f2aeeb9107cf61e192b3"}]','298c3e14468db6d99d009aabb14307ef744af51247f95179a651d268b33cc239','5233456d1d1066a1b2d2e6270ff7b9ea16beadf44e16a1909eecd45db6ac9812',1,2,1,'talk
table
gm
says
"the tide is out. the abbey''s west door stands open, hung with weed."');
INSERT INTO "play_entry" VALUES(25,25,'Player 1','2026-12-26 09:28:33.852218',25,'-krk5bVewDcHH1_mIGsDiw','f9f1316c212d60a329981aab8415cdfef19edbd9ab51031e0fc983aadf6a1b92','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "orbs.awaken", "subject": "596f270b033e91fd", "actor": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "title": "awakens an orb", "lines": [{"order": 0, "text": "It is the Orb of the Jar", "tone": "plain", "dice": [{"number": 0, "sides": 12, "face": 11}]}], "changes": [{"order": 0, "op": "set", "kind": "orb", "key": "596f270b033e91fd", "wording": "Orb of the Jar is awake", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "fields": {"name": ["Unawakened orb", "Orb of the Jar"], "text": ["", "Make a harmless intellect attack. Hit the same creature twice before the orb sleeps, and it is shut in a vessel that you have ready. Opening the vessel, or invoking the orb, lets it out."], "power": ["", "jar"], "domain": ["", "gaols, snares, what is inside a box"], "awake": [false, true]}}, {"order": 1, "op": "set", "kind": "orb", "key": "596f270b033e91fd", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "fields": {"taught": [[], ["ac995015f1bcc0dc"]]}}, {"order": 2, "op": "create", "kind": "template", "key": "814aa4de9bf78075", "wording": "Gains Orbseeker B", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "814aa4de9bf78075", "name": "Orbseeker B", "owner": "ac995015f1bcc0dc", "text": "Domain. An awake orb will answer a question within its domain, in three words.", "origin": "post", "first_skill": "", "second_skill": "", "bonus": 1, "hp": 0, "track": "orbseeker", "stat": ""}}]}, "salt": "ce8b4e3a55b1a3018c07f7101c88a1bf"}, {"audience": {"everyone": false, "seats": ["08351f68897307c1"]}, "body": {"changes": [{"order": 3, "op": "create", "kind": "prompt", "key": "e6c4a4abffc0fd2d", "wording": "", "record": {"key": "e6c4a4abffc0fd2d", "question": "Idony Marl is now Orbseeker B. Which two skills gain 1?", "move": "orbs.raise-skills", "subject": "814aa4de9bf78075", "action": 25, "seats": ["08351f68897307c1"], "carried": {}, "optional": false, "answers": []}}]}, "salt": "b134aa45dd1a4e029db0e658a625ab1d"}]','5233456d1d1066a1b2d2e6270ff7b9ea16beadf44e16a1909eecd45db6ac9812','d6b6f812ed979c1bf0c8c78b1605f0c7beffe88d21f13d00179998da070ba910',1,2,2,'orbs.awaken
596f270b033e91fd
814aa4de9bf78075
ac995015f1bcc0dc
e6c4a4abffc0fd2d
player 1
idony marl
awakens an orb
it is the orb of the jar
orb of the jar is awake
gains orbseeker b');
INSERT INTO "play_entry" VALUES(26,26,'Player 1','2026-12-26 09:28:33.868452',25,'OJm3mlTIKhH_UBjfedhU7A','5e482e604d04fcffb718699ea33accbbaf61fc517e17e05cb7121aa493315d07','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "orbs.raise-skills", "subject": "814aa4de9bf78075", "prompt": "e6c4a4abffc0fd2d", "actor": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "title": "trains as Orbseeker B", "inputs": {"first_skill": "astral-magic", "second_skill": "swimming"}, "changes": [{"order": 1, "op": "set", "kind": "template", "key": "814aa4de9bf78075", "wording": "+1 Astral Magic and Swimming", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "fields": {"first_skill": ["", "astral-magic"], "second_skill": ["", "swimming"]}}]}, "salt": "6efcca00f15a7a24325df01245295ae8"}, {"audience": {"everyone": false, "seats": ["08351f68897307c1"]}, "body": {"changes": [{"order": 0, "op": "remove", "kind": "prompt", "key": "e6c4a4abffc0fd2d", "wording": "", "record": {"key": "e6c4a4abffc0fd2d", "question": "Idony Marl is now Orbseeker B. Which two skills gain 1?", "move": "orbs.raise-skills", "subject": "814aa4de9bf78075", "action": 25, "seats": ["08351f68897307c1"], "carried": {}, "optional": false, "answers": []}}]}, "salt": "eea8f2a0bb65300f7c33a4e8561929d5"}]','d6b6f812ed979c1bf0c8c78b1605f0c7beffe88d21f13d00179998da070ba910','77b39b1739035958f420a1054635af6746894778cc122d75421c2a4447dc5433',1,2,2,'orbs.raise-skills
814aa4de9bf78075
ac995015f1bcc0dc
e6c4a4abffc0fd2d
player 1
idony marl
trains as orbseeker b
+1 astral magic and swimming');
INSERT INTO "play_entry" VALUES(27,27,'Player 3','2026-12-26 09:28:33.874095',27,'39Bk5gykWNhrv6x-cgQSSw','6aaf8b63a23293e53b3a63d4f9ca61af6b252665e36fc88f91a968d8884c6c63','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "adept.skill", "subject": "60a47da4575f7b09", "actor": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "title": "rolls Stealth", "inputs": {"modifier": 0}, "lines": [{"order": 0, "text": "6 under Stealth 9: success", "tone": "good", "dice": [{"number": 0, "sides": 20, "face": 6}], "roll": {"id": "adept-skill", "args": {"skill": 9}, "outcome": "success", "facts": {}}, "chance": "9/20"}]}, "salt": "d580cf50acbcfc1a99304a74b604e509"}]','77b39b1739035958f420a1054635af6746894778cc122d75421c2a4447dc5433','3f4506da6fae755465542afc91acf1ad152712bad7640f68ff3d836e795cafe2',1,2,4,'adept.skill
60a47da4575f7b09
81b028d6cf32ae8d
player 3
quill halfpenny
rolls stealth
6 under stealth 9: success');
INSERT INTO "play_entry" VALUES(28,28,'GM','2026-12-26 09:28:33.942300',28,'8UD0IjH6FIWyPGea_V3X9w','c4e452de25c69f61de558006db6b7f8b9e08900b50d489d41878c64f067b37e8','[{"audience": {"everyone": false, "seats": []}, "body": {"move": "dice", "subject": "table", "title": "rolls 1d6", "inputs": {"dice": "1d6", "target": null}, "lines": [{"order": 0, "text": "Total 4", "tone": "plain", "dice": [{"number": 0, "sides": 6, "face": 4}]}], "meant_for": {"everyone": true, "seats": []}}, "salt": "54a3bd5cfed7cd59683c400981f7b26a"}, {"audience": {"everyone": false, "seats": []}, "body": {"meant_for": {"everyone": false, "seats": []}}, "salt": "907747a312cdba87eb534dfa14e7e48d"}]','3f4506da6fae755465542afc91acf1ad152712bad7640f68ff3d836e795cafe2','5fe42c0e13f3412ed669d0f144bcffa6a014a42e913160a3bc66ffbdbbc405d7',1,2,1,'dice
table
gm
rolls 1d6
total 4');
INSERT INTO "play_entry" VALUES(29,29,'GM','2026-12-26 09:28:33.958312',29,'iLRASJ7QMqR0KwclXVbGPg','91e671b423169ed01fbd9e5c24e2bbe42ca95f010d8cf4fa1a1d6e53db106342','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "talk", "subject": "table", "title": "says", "inputs": {"words": "Something in a wet habit unfolds from the font."}, "lines": [{"order": 0, "text": "\u201cSomething in a wet habit unfolds from the font.\u201d", "tone": "plain", "dice": []}]}, "salt": "2db67874652b8a71c8bc13d1332f5904"}]','5fe42c0e13f3412ed669d0f144bcffa6a014a42e913160a3bc66ffbdbbc405d7','5fbbd5eea92bddb66b9dd0c9875750c0729e07138858d1bf946ac9f64d80de2a',1,2,1,'talk
table
gm
says
"something in a wet habit unfolds from the font."');
INSERT INTO "play_entry" VALUES(30,30,'Player 2','2026-12-26 09:28:33.971763',30,'MjhHMa4yEB1c_AyELk-M1w','99caa1f76e52e06465c435168082cde139aceb42278085f8c0dae96b14efbbf2','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "flip.attack", "subject": "bd6ddcef4368e8f7", "actor": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "title": "attacks with CRASH", "inputs": {"armour": 1, "modifier": 0, "backstab": false}, "lines": [{"order": 0, "text": "7 under 8 (Fighting 9 \u2212 armour 1): hit", "tone": "good", "dice": [{"number": 0, "sides": 20, "face": 7}], "roll": {"id": "adept-skill", "args": {"skill": 8}, "outcome": "success", "facts": {}}, "chance": "2/5"}, {"order": 1, "text": "3 damage", "tone": "plain", "dice": [{"number": 1, "sides": 6, "face": 3}]}]}, "salt": "766cb9c219dfb0537eea218e3ca6a3a7"}]','5fbbd5eea92bddb66b9dd0c9875750c0729e07138858d1bf946ac9f64d80de2a','e9b6fd7713ce2c42797e07bb0ed92de285ded91200dab460f3bbcaa3fdc96fb7',1,2,3,'flip.attack
3b5089534b2d9568
bd6ddcef4368e8f7
player 2
bram tallow
attacks with crash
7 under 8 (fighting 9 - armour 1): hit
3 damage');
INSERT INTO "play_entry" VALUES(31,31,'GM','2026-12-26 09:28:33.986826',31,'cga6eF_Cce3mPwPx1elnFg','46e8542e75edf00a5cbffc51ee4d2a8bc216e71a234157a0657cd01183e1eb5c','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "hp.hurt", "subject": "3b5089534b2d9568", "actor": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "title": "takes 2 damage", "inputs": {"amount": 2, "plain": false}, "changes": [{"order": 0, "op": "add", "kind": "character", "key": "3b5089534b2d9568", "wording": "HP 7 \u2192 5", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "label": "HP", "field": "hp", "amount": -2, "after": 5}]}, "salt": "b7ba41627cd8467e328378260cd36533"}]','e9b6fd7713ce2c42797e07bb0ed92de285ded91200dab460f3bbcaa3fdc96fb7','03fbd486570b6ed78549e2ce9baa4b1aaeb114a23a5af30dce38e08c9642d643',1,2,1,'hp.hurt
3b5089534b2d9568
gm
bram tallow
takes 2 damage
hp 7 → 5');
INSERT INTO "play_entry" VALUES(32,32,'Player 1','2026-12-26 09:28:33.993249',32,'wVGe933PzPxbj5VuhunO0Q','8bc8f1e0b79805c4402ac31f06d51f961e6488fd98094b6c88f4873689d48649','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "adept.save", "subject": "a0a5f4b18d0a7d1b", "actor": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "title": "saves with Tradition", "inputs": {"modifier": 1}, "lines": [{"order": 0, "text": "12 over 4 (Tradition 3 + 1): failure", "tone": "bad", "dice": [{"number": 0, "sides": 6, "face": 6}, {"number": 1, "sides": 6, "face": 6}], "roll": {"id": "adept-save", "args": {"score": 4, "tie_passes": true}, "outcome": "failure", "facts": {}}, "chance": "1/6"}]}, "salt": "7cd3ff8563cdd7d4982af65489c937cf"}]','03fbd486570b6ed78549e2ce9baa4b1aaeb114a23a5af30dce38e08c9642d643','150ec33d814d2b69ec9cec9667fda431e4b618125ae7a0036df958f381520cdc',1,2,2,'adept.save
a0a5f4b18d0a7d1b
ac995015f1bcc0dc
player 1
idony marl
saves with tradition
12 over 4 (tradition 3 + 1): failure');
INSERT INTO "play_entry" VALUES(33,33,'GM','2026-12-26 09:28:34.005642',33,'5MpMQKIlJ0s9WNHmC6uRkw','d6eb13dbf75c33ed9ffe133eaef9ba5edd090767c78bffae5e69b5e520412c5d','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "condition.add", "subject": "ac995015f1bcc0dc", "actor": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "title": "has a new condition", "inputs": {"condition": "Frightened", "minutes": 10, "rounds": null}, "changes": [{"order": 0, "op": "create", "kind": "condition", "key": "bd8aeafcbaeaf8b4", "wording": "Gains Frightened, until day 3, 19:10", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "bd8aeafcbaeaf8b4", "name": "Frightened", "owner": "ac995015f1bcc0dc", "text": "You will not go nearer to it of your own accord.", "origin": "ours", "ends_at": 4030, "effect": "", "source": "", "rounds": 0, "began_on": -1, "amount": 0, "helpless": false}}]}, "salt": "ca417d7c208cc188677598c4eabb282a"}]','150ec33d814d2b69ec9cec9667fda431e4b618125ae7a0036df958f381520cdc','98d99683242d73d1341f5f161b76192c1fcaeca49cf327c3321df4b67bb82460',1,2,1,'condition.add
ac995015f1bcc0dc
bd8aeafcbaeaf8b4
table
gm
idony marl
has a new condition
gains frightened, until day 3, 19:10');
INSERT INTO "play_entry" VALUES(34,34,'Player 3','2026-12-26 09:28:34.021945',34,'8DQTrWP5OxCUZ6X6dfJC3Q','f5688ffa37b4ccd0463a670681b57267b359580badbbf8b461fb12392a0b314b','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "tales.hazard", "subject": "81b028d6cf32ae8d", "actor": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "title": "hazards Raised By Wolves", "inputs": {"peril": "The crypt is flooding", "tale": "Raised By Wolves"}, "lines": [{"order": 0, "text": "The peril: The crypt is flooding", "tone": "plain", "dice": []}, {"order": 1, "text": "4: pending. The peril remains. Later, another 4 proves it and a 7 exposes it", "tone": "open", "dice": [{"number": 0, "sides": 6, "face": 3}, {"number": 1, "sides": 6, "face": 1}], "roll": {"id": "tale", "args": {}, "outcome": "pending", "facts": {"point": 4}}, "chance": "2/9"}], "changes": [{"order": 0, "op": "create", "kind": "tale", "key": "623278a4d9e85708", "wording": "Raised By Wolves is pending on 4", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "623278a4d9e85708", "name": "Raised By Wolves", "owner": "81b028d6cf32ae8d", "text": "No wolf, dog or fox will attack you unless you strike first.", "origin": "ours", "peril": "The crypt is flooding", "standing": "pending", "point": 4}}]}, "salt": "00948a2612530833b90582156cbd611e"}]','98d99683242d73d1341f5f161b76192c1fcaeca49cf327c3321df4b67bb82460','53bf371419c8aae115b15e3c7b29bed2a06da27f18935378677d94e2dabae07e',1,2,4,'tales.hazard
623278a4d9e85708
81b028d6cf32ae8d
player 3
quill halfpenny
hazards raised by wolves
the peril: the crypt is flooding
4: pending. the peril remains. later, another 4 proves it and a 7 exposes it
raised by wolves is pending on 4');
INSERT INTO "play_entry" VALUES(35,35,'Player 2','2026-12-26 09:28:34.194855',35,'1QU_VFS2eQir7BrYMylByw','cd0b1f31de3e62ffaf0065ab2ce4fce86dc847d5ae7ee9debfb66b48c38ff4fb','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "dice", "subject": "table", "title": "rolls 4d6kh3 vs 12 for \u201cForce the crypt door\u201d", "inputs": {"dice": "4d6kh3 vs 12 # Force the crypt door", "target": null}, "lines": [{"order": 0, "text": "Total 11 against 12 or more: failure", "tone": "bad", "dice": [{"number": 0, "sides": 6, "face": 3}, {"number": 1, "sides": 6, "face": 3, "dropped": true}, {"number": 2, "sides": 6, "face": 4}, {"number": 3, "sides": 6, "face": 4}], "chance": "799/1296"}]}, "salt": "e1584492352315420afa2b7ac565e357"}]','53bf371419c8aae115b15e3c7b29bed2a06da27f18935378677d94e2dabae07e','b1bf638a4dd3a45a430f09d1b3bf27ba218b401f0601b57e337199ddc9865d70',1,2,3,'dice
table
player 2
rolls 4d6kh3 vs 12 for "force the crypt door"
total 11 against 12 or more: failure');
INSERT INTO "play_entry" VALUES(36,36,'Player 2','2026-12-26 09:28:34.199048',36,'RtnNTL7XiXqDDUfCGqpq2A','8a64e1e738b9e39242447ec31d17659ef5893f87d4ba4713a19aeee042a65f53','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "adept.skill", "subject": "1899bc7c61f90130", "actor": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "title": "rolls Archery", "inputs": {"modifier": 0}, "lines": [{"order": 0, "text": "1 under Archery 10: hit", "tone": "good", "dice": [{"number": 0, "sides": 20, "face": 1}], "roll": {"id": "adept-skill", "args": {"skill": 10}, "outcome": "success", "facts": {}}, "chance": "1/2"}]}, "salt": "c70aa2a8d56cffc8f42fd19893c1b8fd"}]','b1bf638a4dd3a45a430f09d1b3bf27ba218b401f0601b57e337199ddc9865d70','a72cb38306867ede3dd63ef9c60b8a33c5b0ecf73109f051c390dd30987a1da6',1,2,3,'adept.skill
1899bc7c61f90130
3b5089534b2d9568
player 2
bram tallow
rolls archery
1 under archery 10: hit');
INSERT INTO "play_entry" VALUES(37,37,'GM','2026-12-26 09:28:34.220350',37,'Dp4bh5Ny1sCeNd9AfhexZg','ebcc07da80a87c2efc63d746bdae20a86f881f331b05a3bdeae0148c59997533','[{"audience": {"everyone": false, "seats": []}, "body": {"move": "notes.write", "subject": "table", "title": "writes a note", "meant_for": {"everyone": true, "seats": []}}, "salt": "c5a9a14247b94b280bb62bc4d3d80702"}, {"audience": {"everyone": false, "seats": []}, "body": {"inputs": {"name": "The truth", "text": "\u0416\u0430\u0431\u0430 drowned the abbot \ud83d\udc09"}, "changes": [{"order": 0, "op": "create", "kind": "note", "key": "aeba6e3833df80c7", "wording": "The truth is in the notes", "record": {"key": "aeba6e3833df80c7", "name": "The truth", "text": "\u0416\u0430\u0431\u0430 drowned the abbot \ud83d\udc09", "shown": false}}], "meant_for": {"everyone": false, "seats": []}}, "salt": "02a3264e93f933592d878ba71506f4ec"}]','a72cb38306867ede3dd63ef9c60b8a33c5b0ecf73109f051c390dd30987a1da6','22a0e186b2a7d1eb7b74fc48ffac5befc9f26d5d8e771c0ce1783c8605a5c896',1,2,1,'notes.write
aeba6e3833df80c7
table
gm
writes a note
the truth is in the notes');
INSERT INTO "play_entry" VALUES(38,38,'GM','2026-12-26 09:28:34.229848',38,'dm4VNH2rLucq6AaWPJ1XIA','ec5a05362d6c93c958f67bb45e35dedd90b12135bf2dcc9224c6ae79a7391b97','[{"audience": {"everyone": false, "seats": []}, "body": {"move": "tables.write", "subject": "table", "title": "writes a table", "meant_for": {"everyone": true, "seats": []}}, "salt": "edf8689bd35508e758cf83034332a864"}, {"audience": {"everyone": false, "seats": []}, "body": {"inputs": {"name": "Flotsam"}, "changes": [{"order": 0, "op": "create", "kind": "random-table", "key": "62a2aa9c35743bc7", "wording": "Flotsam is ready to roll", "record": {"key": "62a2aa9c35743bc7", "name": "Flotsam", "text": "1 A bell\n2 A boot"}}], "meant_for": {"everyone": false, "seats": []}}, "salt": "b2b1ebc41d5bfd3451f3230c605bfd1f"}]','22a0e186b2a7d1eb7b74fc48ffac5befc9f26d5d8e771c0ce1783c8605a5c896','eb9f097e4a152098b669190ea4006d6127f50673eaff9a22d326d4039bbbcea7',1,2,1,'tables.write
62a2aa9c35743bc7
table
gm
writes a table
flotsam is ready to roll');
INSERT INTO "play_entry" VALUES(39,39,'GM','2026-12-26 09:28:34.253747',39,'4qArYL6PRwOTvLstH2v7gw','840a4dea2daf02bb9e9c1447b17b0a7b6516d8603df32cca8f6a58d978886eb7','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "foes.add", "subject": "table", "title": "brings on Drowned monk", "lines": [{"order": 0, "text": "Idony Marl: initiative 5", "tone": "plain", "dice": [{"number": 0, "sides": 6, "face": 3}]}, {"order": 1, "text": "Bram Tallow: initiative 1", "tone": "plain", "dice": [{"number": 1, "sides": 6, "face": 2}]}, {"order": 2, "text": "Quill Halfpenny: initiative 1", "tone": "plain", "dice": [{"number": 2, "sides": 6, "face": 2}]}, {"order": 3, "text": "Drowned monk: initiative 5", "tone": "plain", "dice": [{"number": 3, "sides": 6, "face": 5}]}], "changes": [{"order": 0, "op": "create", "kind": "fight", "key": "c89339a21099d097", "wording": "", "record": {"key": "c89339a21099d097", "round": 0, "order": [], "turn": 0, "turns_taken": 0}}, {"order": 1, "op": "create", "kind": "place", "key": "960d64a7030be6a6", "wording": "", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "960d64a7030be6a6", "name": "", "owner": "ac995015f1bcc0dc", "text": "", "origin": "table", "initiative": 5}}, {"order": 2, "op": "create", "kind": "place", "key": "abccbbaa1dcff8f9", "wording": "", "owner": {"key": "3b5089534b2d9568", "name": "Bram Tallow"}, "record": {"key": "abccbbaa1dcff8f9", "name": "", "owner": "3b5089534b2d9568", "text": "", "origin": "table", "initiative": 1}}, {"order": 3, "op": "create", "kind": "place", "key": "6c3c5b86884b7df4", "wording": "", "owner": {"key": "81b028d6cf32ae8d", "name": "Quill Halfpenny"}, "record": {"key": "6c3c5b86884b7df4", "name": "", "owner": "81b028d6cf32ae8d", "text": "", "origin": "table", "initiative": 1}}, {"order": 7, "op": "create", "kind": "place", "key": "9d8912bccb299c42", "wording": "", "owner": {"key": "3364dac0d97c5dce", "name": "Drowned monk", "is_foe": true}, "record": {"key": "9d8912bccb299c42", "name": "", "owner": "3364dac0d97c5dce", "text": "", "origin": "table", "initiative": 5}}]}, "salt": "0ae3f9e41e0151fa1841969da2b23bfb"}, {"audience": {"everyone": false, "seats": []}, "body": {"inputs": {"line": "Drowned monk, hp 9", "keep": false}, "lines": [{"order": 4, "text": "hp 9, 1d6, skill 10, armour 0", "tone": "plain", "dice": []}], "changes": [{"order": 4, "op": "create", "kind": "character", "key": "3364dac0d97c5dce", "wording": "", "record": {"key": "3364dac0d97c5dce", "name": "Drowned monk", "seat": "808814af31e16631", "hp": 0, "extra_hp": 0, "level": 1, "money": 0, "notes": "", "retired": false, "dead": false, "nature": "foe", "partner": "", "shown": false}}, {"order": 5, "op": "create", "kind": "profile", "key": "b81081bd82bdf8a1", "wording": "", "owner": {"key": "3364dac0d97c5dce", "name": "Drowned monk", "is_foe": true}, "record": {"key": "b81081bd82bdf8a1", "name": "Drowned monk", "owner": "3364dac0d97c5dce", "text": "", "origin": "table", "hp": 9, "damage": "1d6", "numbers": {"skill": 10, "armour": 0}}}, {"order": 6, "op": "add", "kind": "character", "key": "3364dac0d97c5dce", "wording": "", "owner": {"key": "3364dac0d97c5dce", "name": "Drowned monk", "is_foe": true}, "field": "hp", "amount": 9, "after": 9}]}, "salt": "287566ce41ea9d81064c9dfe291c4b54"}]','eb9f097e4a152098b669190ea4006d6127f50673eaff9a22d326d4039bbbcea7','d91b0eca08217a0e58c6983dde14aac2c96cad3fc0ea94cac6ebd1e666d4e66d',1,2,1,'foes.add
3364dac0d97c5dce
3b5089534b2d9568
6c3c5b86884b7df4
81b028d6cf32ae8d
960d64a7030be6a6
9d8912bccb299c42
abccbbaa1dcff8f9
ac995015f1bcc0dc
b81081bd82bdf8a1
c89339a21099d097
table
gm
brings on drowned monk
idony marl: initiative 5
bram tallow: initiative 1
quill halfpenny: initiative 1
drowned monk: initiative 5
hp 9, 1d6, skill 10, armour 0');
INSERT INTO "play_entry" VALUES(40,40,'GM','2026-12-26 09:28:34.269558',40,'arHS0N0w8AwwCpwUgIVUng','52300bfd19cb8c8d636ccd4f7dbc611c54e8e80ef41de1f22e194a7f6135ace9','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "time.morning", "subject": "table", "title": "lets 13 hours pass", "changes": [{"order": 0, "op": "set", "kind": "table", "key": "table", "wording": "It is day 4, 08:00", "fields": {"minute": [4020, 4800]}}, {"order": 1, "op": "remove", "kind": "condition", "key": "bd8aeafcbaeaf8b4", "wording": "Idony Marl: Frightened ends", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "bd8aeafcbaeaf8b4", "name": "Frightened", "owner": "ac995015f1bcc0dc", "text": "You will not go nearer to it of your own accord.", "origin": "ours", "ends_at": 4030, "effect": "", "source": "", "rounds": 0, "began_on": -1, "amount": 0, "helpless": false}}]}, "salt": "fc2cc43a528c3c832004f22eaf18f1ea"}]','d91b0eca08217a0e58c6983dde14aac2c96cad3fc0ea94cac6ebd1e666d4e66d','16d243d751c88a2bb7263c6e72a23c6e54a6f8820cc6b76098cb465bb416fbf5',1,2,1,'time.morning
ac995015f1bcc0dc
bd8aeafcbaeaf8b4
table
gm
lets 13 hours pass
it is day 4, 08:00
idony marl: frightened ends');
INSERT INTO "play_entry" VALUES(41,41,'GM','2026-12-26 09:28:34.291716',41,'ZBpY6eQp8H4U3-mwObLXew','e8f3ecf1f5b5660ff2c970dc2b816282493b5ab9506abc7c84311423ddd320ce','[{"audience": {"everyone": true, "seats": []}, "body": {"move": "undo", "title": "undoes entry 40", "lines": [{"order": 0, "text": "Takes back: GM lets 13 hours pass", "tone": "plain", "dice": []}], "changes": [{"order": 0, "op": "create", "kind": "condition", "key": "bd8aeafcbaeaf8b4", "wording": "Undone: Idony Marl: Frightened ends", "owner": {"key": "ac995015f1bcc0dc", "name": "Idony Marl"}, "record": {"key": "bd8aeafcbaeaf8b4", "name": "Frightened", "owner": "ac995015f1bcc0dc", "text": "You will not go nearer to it of your own accord.", "origin": "ours", "ends_at": 4030, "effect": "", "source": "", "rounds": 0, "began_on": -1, "amount": 0, "helpless": false}, "is_reversal": true}, {"order": 1, "op": "set", "kind": "table", "key": "table", "wording": "Undone: It is day 4, 08:00", "fields": {"minute": [4800, 4020]}, "is_reversal": true}], "markings": [{"seq": 40, "mark": "undone", "on": true}]}, "salt": "0d3a388109fb4ce4b0ef6391e8eecdf2"}]','16d243d751c88a2bb7263c6e72a23c6e54a6f8820cc6b76098cb465bb416fbf5','41bc33782416c7ab4483c983911759bf76d3163d168f7b6a88961b872e0209c5',1,2,1,'undo
ac995015f1bcc0dc
bd8aeafcbaeaf8b4
table
gm
undoes entry 40
takes back: gm lets 13 hours pass
undone: idony marl: frightened ends
undone: it is day 4, 08:00');
CREATE TABLE "play_gamesession" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" integer unsigned NOT NULL CHECK ("number" >= 0), "ended_at" datetime NULL, "open_secret" varchar(64) NOT NULL, "hidden_secret" varchar(64) NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "loose_ends" text NOT NULL CHECK ((JSON_VALID("loose_ends") OR "loose_ends" IS NULL)), "recap" text NOT NULL, CONSTRAINT "session_number_is_unique" UNIQUE ("campaign_id", "number"));
INSERT INTO "play_gamesession" VALUES(1,1,'2026-12-26 09:28:33.804264','d94ac8b8e3e094d073791530523a5b0154d0b2c826ebd9d6a7f84fb262c8f9d8','2de1e2ee0535b5c83f472f39d36942c748a587f5205e50281c7e99ebb2a46e0b',1,'[]','');
INSERT INTO "play_gamesession" VALUES(2,2,NULL,'4d740d32ae70a6ddeb3782d62d7db733adae77467067304e5aff05f82caf7993','31aa9f98994483cbaa8f9bb8a6a575f32b05b96d7a48d59eefdc05e23f9644d8',1,'[]','');
CREATE TABLE "play_prompt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "question" text NOT NULL, "move" varchar(64) NOT NULL, "subject" varchar(16) NOT NULL, "action" integer unsigned NOT NULL CHECK ("action" >= 0), "seats" text NOT NULL CHECK ((JSON_VALID("seats") OR "seats" IS NULL)), "carried" text NOT NULL CHECK ((JSON_VALID("carried") OR "carried" IS NULL)), "optional" bool NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "answers" text NOT NULL CHECK ((JSON_VALID("answers") OR "answers" IS NULL)), CONSTRAINT "prompt_key_is_unique" UNIQUE ("campaign_id", "key"));
CREATE TABLE "play_savedroll" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "notation" text NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "seat_id" bigint NOT NULL REFERENCES "play_seat" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "savedroll_key_is_unique" UNIQUE ("campaign_id", "key"));
INSERT INTO "play_savedroll" VALUES(1,'ab301be4e183d01c','4d6kh3',1,2);
CREATE TABLE "play_seat" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL, "name" varchar(60) NOT NULL, "is_gm" bool NOT NULL, "retired" bool NOT NULL, "recovery_digest" varchar(64) NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "seat_key_is_unique" UNIQUE ("campaign_id", "key"));
INSERT INTO "play_seat" VALUES(1,'808814af31e16631','GM',1,0,'',1,NULL);
INSERT INTO "play_seat" VALUES(2,'08351f68897307c1','Player 1',0,0,'',1,NULL);
INSERT INTO "play_seat" VALUES(3,'d9b1d4c20f5db510','Player 2',0,0,'',1,NULL);
INSERT INTO "play_seat" VALUES(4,'fe6fb7b96bfd55db','Player 3',0,0,'',1,NULL);
CREATE TABLE "play_seattoken" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "key" varchar(16) NOT NULL UNIQUE, "name" varchar(60) NOT NULL, "scope" varchar(8) NOT NULL, "digest" varchar(64) NOT NULL UNIQUE, "made_at" datetime NOT NULL, "seat_id" bigint NOT NULL REFERENCES "play_seat" ("id") DEFERRABLE INITIALLY DEFERRED);
CREATE TABLE "play_stamp" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "seq" integer unsigned NOT NULL CHECK ("seq" >= 0), "mark" varchar(16) NOT NULL, "campaign_id" bigint NOT NULL REFERENCES "play_campaign" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "stamp_is_unique" UNIQUE ("campaign_id", "seq", "mark"));
INSERT INTO "play_stamp" VALUES(1,40,'undone',1);
CREATE UNIQUE INDEX "django_content_type_app_label_model_76bd3d3b_uniq" ON "django_content_type" ("app_label", "model");
CREATE UNIQUE INDEX "auth_group_permissions_group_id_permission_id_0cd325b0_uniq" ON "auth_group_permissions" ("group_id", "permission_id");
CREATE INDEX "auth_group_permissions_group_id_b120cbf9" ON "auth_group_permissions" ("group_id");
CREATE INDEX "auth_group_permissions_permission_id_84c5c92e" ON "auth_group_permissions" ("permission_id");
CREATE UNIQUE INDEX "auth_user_groups_user_id_group_id_94350c0c_uniq" ON "auth_user_groups" ("user_id", "group_id");
CREATE INDEX "auth_user_groups_user_id_6a12ed8b" ON "auth_user_groups" ("user_id");
CREATE INDEX "auth_user_groups_group_id_97559544" ON "auth_user_groups" ("group_id");
CREATE UNIQUE INDEX "auth_user_user_permissions_user_id_permission_id_14a6b632_uniq" ON "auth_user_user_permissions" ("user_id", "permission_id");
CREATE INDEX "auth_user_user_permissions_user_id_a95ead1b" ON "auth_user_user_permissions" ("user_id");
CREATE INDEX "auth_user_user_permissions_permission_id_1fbb5f2c" ON "auth_user_user_permissions" ("permission_id");
CREATE UNIQUE INDEX "auth_permission_content_type_id_codename_01ab375a_uniq" ON "auth_permission" ("content_type_id", "codename");
CREATE INDEX "auth_permission_content_type_id_2f476e4b" ON "auth_permission" ("content_type_id");
CREATE INDEX "play_seat_recovery_digest_60a92493" ON "play_seat" ("recovery_digest");
CREATE INDEX "play_seat_campaign_id_fab7bb3a" ON "play_seat" ("campaign_id");
CREATE INDEX "play_seat_user_id_723c808e" ON "play_seat" ("user_id");
CREATE UNIQUE INDEX "one_seat_each" ON "play_seat" ("campaign_id", "user_id") WHERE NOT "retired";
CREATE INDEX "play_entry_session_id_2d1a5365" ON "play_entry" ("session_id");
CREATE INDEX "play_entry_seat_id_beb0e42d" ON "play_entry" ("seat_id");
CREATE UNIQUE INDEX "one_open_session" ON "play_gamesession" ("campaign_id") WHERE "ended_at" IS NULL;
CREATE INDEX "play_gamesession_campaign_id_41783020" ON "play_gamesession" ("campaign_id");
CREATE INDEX "play_savedroll_campaign_id_2a63e3ee" ON "play_savedroll" ("campaign_id");
CREATE INDEX "play_savedroll_seat_id_528ae9d4" ON "play_savedroll" ("seat_id");
CREATE INDEX "play_prompt_campaign_id_469f9915" ON "play_prompt" ("campaign_id");
CREATE INDEX "play_campaign_table_screen_7a1c338e" ON "play_campaign" ("table_screen");
CREATE INDEX "play_campaign_deleting_id_c950f24f" ON "play_campaign" ("deleting_id");
CREATE INDEX "characters_background_campaign_id_bcc3d73f" ON "characters_background" ("campaign_id");
CREATE INDEX "characters_background_owner_id_629d358d" ON "characters_background" ("owner_id");
CREATE INDEX "characters_draft_campaign_id_e8734457" ON "characters_draft" ("campaign_id");
CREATE INDEX "characters_draft_seat_id_c1659d01" ON "characters_draft" ("seat_id");
CREATE INDEX "characters_feat_campaign_id_ddf3e42b" ON "characters_feat" ("campaign_id");
CREATE INDEX "characters_feat_owner_id_dfcd4b9f" ON "characters_feat" ("owner_id");
CREATE INDEX "characters_flipweapon_campaign_id_f13a49e7" ON "characters_flipweapon" ("campaign_id");
CREATE INDEX "characters_flipweapon_owner_id_6f16a1af" ON "characters_flipweapon" ("owner_id");
CREATE INDEX "characters_invention_campaign_id_21d7ff2e" ON "characters_invention" ("campaign_id");
CREATE INDEX "characters_invention_owner_id_90bb44a0" ON "characters_invention" ("owner_id");
CREATE INDEX "characters_stat_campaign_id_6ce7c920" ON "characters_stat" ("campaign_id");
CREATE INDEX "characters_stat_owner_id_f99f0e47" ON "characters_stat" ("owner_id");
CREATE UNIQUE INDEX "one_stat_of_each" ON "characters_stat" ("owner_id", "slug") WHERE NOT ("slug" = '');
CREATE INDEX "characters_tale_campaign_id_aff30e18" ON "characters_tale" ("campaign_id");
CREATE INDEX "characters_tale_owner_id_7dc19aa4" ON "characters_tale" ("owner_id");
CREATE INDEX "characters_character_campaign_id_53a808c0" ON "characters_character" ("campaign_id");
CREATE INDEX "characters_character_seat_id_f2049fb2" ON "characters_character" ("seat_id");
CREATE INDEX "characters_condition_campaign_id_41cb975f" ON "characters_condition" ("campaign_id");
CREATE INDEX "characters_condition_owner_id_a26a58ad" ON "characters_condition" ("owner_id");
CREATE UNIQUE INDEX "one_skill_of_each" ON "characters_skill" ("owner_id", "slug") WHERE NOT ("slug" = '');
CREATE INDEX "characters_skill_campaign_id_37908398" ON "characters_skill" ("campaign_id");
CREATE INDEX "characters_skill_owner_id_f61bc161" ON "characters_skill" ("owner_id");
CREATE INDEX "characters_template_campaign_id_49c1d3be" ON "characters_template" ("campaign_id");
CREATE INDEX "characters_template_owner_id_a6836ce7" ON "characters_template" ("owner_id");
CREATE UNIQUE INDEX "one_ability_of_each" ON "characters_ability" ("owner_id", "slug") WHERE NOT ("slug" = '');
CREATE INDEX "characters_ability_campaign_id_368917b3" ON "characters_ability" ("campaign_id");
CREATE INDEX "characters_ability_owner_id_c0b0849f" ON "characters_ability" ("owner_id");
CREATE INDEX "characters_fight_campaign_id_57e18f87" ON "characters_fight" ("campaign_id");
CREATE INDEX "characters_place_campaign_id_136bd7a6" ON "characters_place" ("campaign_id");
CREATE INDEX "characters_place_owner_id_045584eb" ON "characters_place" ("owner_id");
CREATE UNIQUE INDEX "one_pool_of_each" ON "characters_pool" ("owner_id", "slug") WHERE NOT ("slug" = '');
CREATE INDEX "characters_pool_campaign_id_c9b6da55" ON "characters_pool" ("campaign_id");
CREATE INDEX "characters_pool_owner_id_1bbcbf68" ON "characters_pool" ("owner_id");
CREATE INDEX "characters_profile_campaign_id_47c9ef00" ON "characters_profile" ("campaign_id");
CREATE INDEX "characters_profile_owner_id_209f3400" ON "characters_profile" ("owner_id");
CREATE INDEX "characters_item_campaign_id_6274f76c" ON "characters_item" ("campaign_id");
CREATE INDEX "characters_item_owner_id_c01c906b" ON "characters_item" ("owner_id");
CREATE UNIQUE INDEX "one_orb_of_each_power" ON "characters_orb" ("campaign_id", "power") WHERE NOT ("power" IN ('', 'own'));
CREATE INDEX "characters_orb_campaign_id_35238ae2" ON "characters_orb" ("campaign_id");
CREATE INDEX "characters_orb_owner_id_8a4a747b" ON "characters_orb" ("owner_id");
CREATE UNIQUE INDEX "one_brew_for_each_printed_row" ON "characters_brew" ("campaign_id", "catalogue", "replaces") WHERE NOT ("replaces" = '');
CREATE INDEX "characters_brew_campaign_id_9cc97c4f" ON "characters_brew" ("campaign_id");
CREATE INDEX "characters_ritual_campaign_id_fc64cf9d" ON "characters_ritual" ("campaign_id");
CREATE INDEX "characters_ritual_owner_id_252dfdee" ON "characters_ritual" ("owner_id");
CREATE INDEX "characters_spell_campaign_id_5f5d7764" ON "characters_spell" ("campaign_id");
CREATE INDEX "characters_spell_owner_id_768b398d" ON "characters_spell" ("owner_id");
CREATE INDEX "characters_trait_campaign_id_63b8b6f7" ON "characters_trait" ("campaign_id");
CREATE INDEX "characters_trait_owner_id_10eac1a9" ON "characters_trait" ("owner_id");
CREATE INDEX "play_seattoken_seat_id_db0ac8ae" ON "play_seattoken" ("seat_id");
CREATE INDEX "gmtools_clock_campaign_id_2a232289" ON "gmtools_clock" ("campaign_id");
CREATE INDEX "gmtools_clock_owner_id_1dcef4ef" ON "gmtools_clock" ("owner_id");
CREATE INDEX "gmtools_contract_campaign_id_80f0d75c" ON "gmtools_contract" ("campaign_id");
CREATE INDEX "gmtools_contract_employer_id_4d4983bd" ON "gmtools_contract" ("employer_id");
CREATE INDEX "gmtools_contract_owner_id_7bebc5af" ON "gmtools_contract" ("owner_id");
CREATE INDEX "gmtools_debt_campaign_id_fb81e704" ON "gmtools_debt" ("campaign_id");
CREATE INDEX "gmtools_debt_owner_id_4cf75b74" ON "gmtools_debt" ("owner_id");
CREATE INDEX "gmtools_door_campaign_id_09b1f2b1" ON "gmtools_door" ("campaign_id");
CREATE INDEX "gmtools_door_owner_id_91ac11aa" ON "gmtools_door" ("owner_id");
CREATE INDEX "gmtools_job_campaign_id_d77e1baf" ON "gmtools_job" ("campaign_id");
CREATE INDEX "gmtools_job_owner_id_7f96946f" ON "gmtools_job" ("owner_id");
CREATE INDEX "gmtools_lodging_campaign_id_25b0780e" ON "gmtools_lodging" ("campaign_id");
CREATE INDEX "gmtools_lodging_owner_id_2cf6969b" ON "gmtools_lodging" ("owner_id");
CREATE INDEX "gmtools_note_campaign_id_3874e1f3" ON "gmtools_note" ("campaign_id");
CREATE INDEX "gmtools_points_campaign_id_e4ea82b8" ON "gmtools_points" ("campaign_id");
CREATE INDEX "gmtools_randomtable_campaign_id_3fac536e" ON "gmtools_randomtable" ("campaign_id");
CREATE INDEX "gmtools_realm_campaign_id_a8809a85" ON "gmtools_realm" ("campaign_id");
CREATE INDEX "gmtools_request_campaign_id_34e75380" ON "gmtools_request" ("campaign_id");
CREATE INDEX "gmtools_request_owner_id_64e0ae27" ON "gmtools_request" ("owner_id");
CREATE INDEX "gmtools_side_camp_id_00f47f37" ON "gmtools_side" ("camp_id");
CREATE INDEX "gmtools_side_campaign_id_7ef319b4" ON "gmtools_side" ("campaign_id");
CREATE INDEX "gmtools_side_home_id_39680a10" ON "gmtools_side" ("home_id");
CREATE INDEX "gmtools_side_seat_id_56b0c8f8" ON "gmtools_side" ("seat_id");
CREATE INDEX "gmtools_order_campaign_id_c32f316b" ON "gmtools_order" ("campaign_id");
CREATE INDEX "gmtools_hex_campaign_id_b1b4b5a2" ON "gmtools_hex" ("campaign_id");
CREATE INDEX "gmtools_hex_holder_id_b7fdf560" ON "gmtools_hex" ("holder_id");
CREATE INDEX "gmtools_commitment_battle_id_6e38a6be" ON "gmtools_commitment" ("battle_id");
CREATE INDEX "gmtools_commitment_campaign_id_dd101a92" ON "gmtools_commitment" ("campaign_id");
CREATE INDEX "gmtools_battle_campaign_id_eb846bcb" ON "gmtools_battle" ("campaign_id");
CREATE INDEX "gmtools_battle_attacker_id_b364b819" ON "gmtools_battle" ("attacker_id");
CREATE INDEX "gmtools_battle_defender_id_b969051c" ON "gmtools_battle" ("defender_id");
CREATE INDEX "gmtools_tournament_campaign_id_051b7b0b" ON "gmtools_tournament" ("campaign_id");
CREATE INDEX "gmtools_entrant_campaign_id_83e15a25" ON "gmtools_entrant" ("campaign_id");
CREATE INDEX "gmtools_entrant_tournament_id_84515921" ON "gmtools_entrant" ("tournament_id");
CREATE INDEX "gmtools_spare_campaign_id_437a4d77" ON "gmtools_spare" ("campaign_id");
CREATE INDEX "django_session_expire_date_a5c62663" ON "django_session" ("expire_date");
CREATE TRIGGER entry_is_never_updated BEFORE UPDATE ON play_entry BEGIN SELECT RAISE(ABORT, 'The log is append-only.'); END;
CREATE TRIGGER entry_is_never_deleted BEFORE DELETE ON play_entry WHEN NOT EXISTS (SELECT 1 FROM play_campaign WHERE id = OLD.campaign_id AND deleting_id = 0) BEGIN SELECT RAISE(ABORT, 'The log is append-only.'); END;
CREATE TRIGGER deleting_is_never_called_off BEFORE UPDATE ON play_campaign WHEN OLD.deleting_id IS NOT NULL AND NEW.deleting_id IS NULL BEGIN SELECT RAISE(ABORT, 'The log is append-only.'); END;
CREATE TRIGGER entry_is_never_replaced 
        BEFORE INSERT ON play_entry WHEN EXISTS (
            SELECT 1 FROM play_entry WHERE id = NEW.id
                OR (campaign_id = NEW.campaign_id AND seq = NEW.seq)
                OR (campaign_id = NEW.campaign_id AND token = NEW.token)
        ) BEGIN SELECT RAISE(ABORT, 'The log is append-only.'); END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('django_migrations',27);
INSERT INTO "sqlite_sequence" VALUES('django_content_type',54);
INSERT INTO "sqlite_sequence" VALUES('auth_permission',216);
INSERT INTO "sqlite_sequence" VALUES('auth_group',0);
INSERT INTO "sqlite_sequence" VALUES('auth_user',0);
INSERT INTO "sqlite_sequence" VALUES('play_seat',4);
INSERT INTO "sqlite_sequence" VALUES('play_entry',41);
INSERT INTO "sqlite_sequence" VALUES('play_gamesession',2);
INSERT INTO "sqlite_sequence" VALUES('play_prompt',1);
INSERT INTO "sqlite_sequence" VALUES('play_campaign',1);
INSERT INTO "sqlite_sequence" VALUES('characters_background',6);
INSERT INTO "sqlite_sequence" VALUES('characters_draft',3);
INSERT INTO "sqlite_sequence" VALUES('characters_feat',0);
INSERT INTO "sqlite_sequence" VALUES('characters_flipweapon',1);
INSERT INTO "sqlite_sequence" VALUES('characters_invention',0);
INSERT INTO "sqlite_sequence" VALUES('characters_stat',15);
INSERT INTO "sqlite_sequence" VALUES('characters_tale',2);
INSERT INTO "sqlite_sequence" VALUES('characters_character',4);
INSERT INTO "sqlite_sequence" VALUES('characters_condition',2);
INSERT INTO "sqlite_sequence" VALUES('characters_skill',60);
INSERT INTO "sqlite_sequence" VALUES('characters_template',2);
INSERT INTO "sqlite_sequence" VALUES('characters_item',9);
INSERT INTO "sqlite_sequence" VALUES('characters_orb',2);
INSERT INTO "sqlite_sequence" VALUES('gmtools_side',0);
INSERT INTO "sqlite_sequence" VALUES('gmtools_order',0);
INSERT INTO "sqlite_sequence" VALUES('gmtools_hex',0);
INSERT INTO "sqlite_sequence" VALUES('gmtools_commitment',0);
INSERT INTO "sqlite_sequence" VALUES('gmtools_battle',0);
INSERT INTO "sqlite_sequence" VALUES('gmtools_tournament',0);
INSERT INTO "sqlite_sequence" VALUES('gmtools_entrant',0);
INSERT INTO "sqlite_sequence" VALUES('play_savedroll',1);
INSERT INTO "sqlite_sequence" VALUES('gmtools_note',1);
INSERT INTO "sqlite_sequence" VALUES('gmtools_randomtable',1);
INSERT INTO "sqlite_sequence" VALUES('characters_fight',1);
INSERT INTO "sqlite_sequence" VALUES('characters_place',4);
INSERT INTO "sqlite_sequence" VALUES('characters_profile',1);
INSERT INTO "sqlite_sequence" VALUES('play_stamp',1);
COMMIT;
