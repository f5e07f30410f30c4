--
-- PostgreSQL database dump
--


-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: mootbook; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA mootbook;


--
-- Name: keep_events(); Type: FUNCTION; Schema: mootbook; Owner: -
--

CREATE FUNCTION mootbook.keep_events() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog'
    AS $$
  BEGIN
    IF TG_OP = 'UPDATE' THEN
      IF (NEW.kb, NEW.seq, NEW.id, NEW.type, NEW.key, NEW.second_key)
          IS NOT DISTINCT FROM (OLD.kb, OLD.seq, OLD.id, OLD.type, OLD.key, OLD.second_key)
        AND octet_length(NEW.body) <= octet_length(OLD.body)
        AND EXISTS (
          SELECT FROM mootbook.events
          WHERE key IN (OLD.key, OLD.second_key) AND type = 'redact' AND kb || '' = OLD.kb)
      THEN
        RETURN NEW;
      END IF;
    END IF;
    RAISE EXCEPTION 'mootbook.events is append-only: only the events of a purged entry can be cut down';
  END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: entries; Type: TABLE; Schema: mootbook; Owner: -
--

CREATE TABLE mootbook.entries (
    kb text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C",
    length integer NOT NULL,
    lexemes tsvector NOT NULL,
    label_digests text[] NOT NULL COLLATE pg_catalog."C",
    labels text NOT NULL,
    topic_stems text NOT NULL,
    title_stems text NOT NULL,
    text_stems text NOT NULL
)
WITH (toast_tuple_target='8000');
ALTER TABLE ONLY mootbook.entries ALTER COLUMN lexemes SET STORAGE MAIN;


--
-- Name: events; Type: TABLE; Schema: mootbook; Owner: -
--

CREATE TABLE mootbook.events (
    kb text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    key text COLLATE pg_catalog."C",
    second_key text COLLATE pg_catalog."C",
    body text NOT NULL
);


--
-- Name: kbs; Type: TABLE; Schema: mootbook; Owner: -
--

CREATE TABLE mootbook.kbs (
    kb text NOT NULL COLLATE pg_catalog."C",
    entries bigint DEFAULT 0 NOT NULL,
    words bigint DEFAULT 0 NOT NULL
);


--
-- Name: labels; Type: TABLE; Schema: mootbook; Owner: -
--

CREATE TABLE mootbook.labels (
    kb text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    entries integer NOT NULL
)
WITH (fillfactor='50');


--
-- Name: migrations; Type: TABLE; Schema: mootbook; Owner: -
--

CREATE TABLE mootbook.migrations (
    version integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: stems; Type: TABLE; Schema: mootbook; Owner: -
--

CREATE TABLE mootbook.stems (
    kb text NOT NULL COLLATE pg_catalog."C",
    stem text NOT NULL COLLATE pg_catalog."C",
    entries integer NOT NULL
)
WITH (fillfactor='50');


--
-- Name: words; Type: TABLE; Schema: mootbook; Owner: -
--

CREATE TABLE mootbook.words (
    kb text NOT NULL COLLATE pg_catalog."C",
    word text NOT NULL COLLATE pg_catalog."C",
    stem text NOT NULL COLLATE pg_catalog."C"
);


--
-- Data for Name: entries; Type: TABLE DATA; Schema: mootbook; Owner: -
--

INSERT INTO mootbook.entries VALUES
	('example.com/acme/shop', 'shnkzkwfmwatdpgcqxamdncpnn', 'supported', '2026-12-25T13:01:04.336Z', 26, '''steg2'':22 ''steg3'':23 ''steg4'':18 ''steg^connect'' ''steg^databas'' ''steg^ha'' ''steg^pool'' ''steg^the'' ''stegallow'':13 ''stegbecaus'':10 ''stegcom'':26 ''stegconnect'':2A,9 ''stegdatabas'':1A ''stegexampl'':25 ''stegfour'':8 ''stegha'':7,16 ''steghttp'':24 ''steglimit'':27 ''stegpool'':3A,6,15,20 ''stegserver'':12 ''stegsize'':17 ''stegsrc'':19 ''stegthe'':5,11 ''stegtwenti'':14 ''stegtxt'':21', '{cktpdzrkwnwftw,pykyrpdayjztvk,eehbnwxfxeuxea,gwtysmqhjezmsv,uurqxxcwbhgewn,vywmujwcfkgynm,vkzzkxbzkjggun,dxurbaxcgdbrxg,mndcspmnbrcjmr,htnagtccwjbcfs}', '["kind:decision","author:Ann","text:qbyphukvkwvmjf","topic:database","topic:connection-pool","subject:pool","predicate:has size","object:4","file:src/pool.txt","cites:code"]', ' databas connect pool ', '', ' the pool ha four connect becaus the server allow twenti pool ha size 4 src pool txt 2 3 http exampl com limit '),
	('example.com/acme/shop', 'bqdykhssargpwysyqjuunawjra', 'proposed', '2026-12-25T13:01:04.508Z', 10, '''steg8'':11 ''steg^databas'' ''steg^pool'' ''stegconnect'':7 ''stegdatabas'':1A ''stegeight'':6 ''stegha'':9 ''stegneed'':5 ''stegpool'':4,8 ''stegsize'':10 ''stegthe'':3', '{skhrjfxngmxcny,pfghqqfutmrjnv,typaevkqzjjwcn,gwtysmqhjezmsv,xurmphcpzybgsd,vywmujwcfkgynm,vkzzkxbzkjggun,vdmevrvgxmghqk}', '["kind:note","author:Carol","text:untpkacburrsxg","topic:database","related:shnkzkwfmwatdpgcqxamdncpnn","subject:pool","predicate:has size","object:8"]', ' databas ', '', ' the pool need eight connect pool ha size 8 '),
	('example.com/acme/shop', 'vxqvrjmtmmdfpadagvxgavgyby', 'proposed', '2026-12-25T13:01:04.547Z', 25, '''steg^and'' ''steg^ar'' ''steg^as'' ''steg^cafe'' ''steg^local'' ''steg^stai'' ''steg^thei'' ''steg^存'' ''steg^缓'' ''steg^국'' ''steg^어'' ''steg^한'' ''steg^🙂'' ''stega'':19 ''stegand'':9B,18,22 ''stegar'':14B ''stegas'':12B ''stegback'':20 ''stegcafe'':3B ''stegcode'':23 ''stegdo'':16 ''steglocal'':1A ''stegpool'':25 ''stegquot'':17 ''stegslash'':21 ''stegso'':15 ''stegsrc'':24 ''stegstai'':11B ''stegthei'':13B ''stegtxt'':26 ''steg存'':5B ''steg缓'':4B ''steg국'':7B ''steg어'':8B ''steg한'':6B ''steg🙂'':10B', '{gfmttnwekcpycu,pykyrpdayjztvk,sbpqhnubejuhnm,xacbtcetcmadah,mndcspmnbrcjmr,htnagtccwjbcfs}', '["kind:finding","author:Ann","text:khfvxgzjgpwuvd","topic:locale","file:src/pool.txt","cites:code"]', ' local ', ' cafe 缓 存 한 국 어 and 🙂 stai as thei ar ', ' cafe 缓 存 한 국 어 and 🙂 stai as thei ar so do quot and a back slash and code src pool txt '),
	('example.com/acme/shop', 'tmqpajkhkpguwjxztqnvkfgery', 'contested', '2026-12-25T13:01:04.642Z', 10, '''steg^cach'' ''steg^price'' ''stega'':6 ''stegat'':10 ''stegcach'':1A,3 ''stegchang'':9 ''stegdai'':7 ''stegfor'':5 ''stegnoon'':11 ''stegprice'':4,8', '{mywpbgdbqapgfp,pykyrpdayjztvk,rbcmtvymvtsjjh,zvhafjfbngdcqj,mndcspmnbrcjmr}', '["kind:constraint","author:Ann","text:chhnddpbdyxqnd","topic:cache","file:src/pool.txt"]', ' cach ', '', ' cach price for a dai price chang at noon '),
	('example.com/acme/shop', 'vppjehhrquxmwdjdactnkkxhps', 'retracted', '2026-12-25T13:01:04.810Z', 6, '''steg^deploi'' ''stega'':6 ''stegdeploi'':1A,4 ''stegfridai'':7 ''stegnever'':3 ''stegon'':5', '{skhrjfxngmxcny,pykyrpdayjztvk,gystgffhhdrtgv,bffsbqbkqfcqxm}', '["kind:note","author:Ann","text:kgeaeudgcxmzku","topic:deploys"]', ' deploi ', '', ' never deploi on a fridai '),
	('example.com/acme/shop', 'cegnraedyvxkqwbgjcxhtppxhf', 'proposed', '2026-12-25T13:01:05.001Z', 6, '''steg^storag'' ''stegdatabas'':7 ''stegin'':5 ''steglive'':4 ''stegsession'':3 ''stegstorag'':1A ''stegthe'':6', '{skhrjfxngmxcny,pykyrpdayjztvk,sccvvmumpgmfrc,pmdnswjsvmkwhw}', '["kind:note","author:Ann","text:uwsqrpypzgentt","topic:storage"]', ' storag ', '', ' session live in the databas '),
	('example.com/acme/shop', 'kptmyurdurhpwmqmbbtfgjfyte', 'superseded', '2026-12-25T13:01:04.912Z', 10, '''steg^storag'' ''stegcannot'':9 ''stegfile'':6 ''steghost'':8 ''stegin'':5 ''steglive'':4 ''stegsession'':3 ''stegshare'':10 ''stegstorag'':1A ''stegthem'':11 ''stegtwo'':7', '{skhrjfxngmxcny,pykyrpdayjztvk,heewdwdhfzmurp,pmdnswjsvmkwhw}', '["kind:note","author:Ann","text:nwgayfmstgduax","topic:storage"]', ' storag ', '', ' session live in file two host cannot share them '),
	('example.com/acme/shop', 'kctxgtkgkfjsbmfdcsxqqgqyyg', 'proposed', '2026-12-25T13:01:05.033Z', 8, '''steg^log'' ''steg^retent'' ''stega'':8 ''stegar'':5 ''stegfor'':7 ''stegkeep'':6 ''steglog'':1A,4 ''stegmonth'':9 ''stegretent'':2A', '{skhrjfxngmxcny,pykyrpdayjztvk,rtbsuessfkkgnt,yupqpkaxhbqqnk,ewgfjujezvuvtd}', '["kind:note","author:Ann","text:njrfnwevwguqva","topic:logs","topic:retention"]', ' log retent ', '', ' log ar keep for a month '),
	('example.com/acme/shop', 'wagtqupfcjrcuygkhsakknsjqy', 'removed', '2026-12-25T13:01:05.095Z', 0, '', '{skhrjfxngmxcny,pykyrpdayjztvk,pybskhkvnsjyth,yupqpkaxhbqqnk}', '["kind:note","author:Ann","text:chqjkbgjukaasx","topic:logs"]', '', '', ''),
	('example.com/acme/shop', 'cgtpebtenzzpfshajdunzvzmzy', 'removed', '2026-12-25T13:01:05.160Z', 0, '', '{skhrjfxngmxcny,pykyrpdayjztvk,npphetnbqrgcwd}', '["kind:note","author:Ann","text:mptqprrwzvnkyu"]', '', '', ''),
	('example.com/acme/shop', 'aeatgjvjzjfwtxzqbjbrfxynkm', 'removed', '2026-12-25T13:01:05.237Z', 0, '', '{skhrjfxngmxcny,kskraukedwfxrc,bwedvsvajfvwzd,swsrwjwftsntcg}', '["kind:note","author:Eve","text:emgzmdjepxwdkz","topic:elsewhere"]', '', '', ''),
	('example.com/acme/shop', 'eshkjzpjtfarmymttgfqzgpahz', 'contested', '2026-12-25T13:01:05.236Z', 19, '''steg^ar'' ''steg^elsewher'' ''steg^for'' ''steg^invoic'' ''steg^keep'' ''steg^year'' ''stegar'':4,10,16 ''stegelsewher'':1A ''stegfive'':7 ''stegfor'':6,12,18 ''steginvoic'':3,9,15 ''stegkeep'':5,11,17 ''stegseven'':13 ''stegten'':19 ''stegyear'':8,14,20', '{skhrjfxngmxcny,kskraukedwfxrc,wezrfrawramtem,swsrwjwftsntcg}', '["kind:note","author:Eve","text:spvnvwfaucujkj","topic:elsewhere"]', ' elsewher ', '', ' invoic ar keep for five year invoic ar keep for seven year invoic ar keep for ten year '),
	('example.com/acme/shop', 'rmsvstkyyagqawvebcbxkuhfwb', 'proposed', '2026-12-25T13:01:05.239Z', 4, '''steg^elsewher'' ''stegelsewher'':1A ''stegexport'':3 ''steghourli'':5 ''stegrun'':4', '{skhrjfxngmxcny,kskraukedwfxrc,zjjusaeyubdpjs,swsrwjwftsntcg}', '["kind:note","author:Eve","text:dmzdnspuhughdu","topic:elsewhere"]', ' elsewher ', '', ' export run hourli '),
	('example.com/acme/shop', 'tvgfxhypxecbnuqktxahhembur', 'proposed', '2025-03-04T05:06:07.000Z', 6, '''steg^elsewher'' ''stega'':3 ''stegelsewher'':1A ''steglater'':4 ''stegreleas'':5 ''stegthi'':7 ''stegwrite'':6', '{skhrjfxngmxcny,kskraukedwfxrc,yuptgmatteqggx,swsrwjwftsntcg}', '["kind:note","author:Eve","text:yfcptsbcjnwdzn","topic:elsewhere"]', ' elsewher ', '', ' a later releas write thi '),
	('example.com/acme/shop', 'xbkcpkbunqurhtwtgcdzhabygv', 'removed', '2026-12-25T13:01:05.238Z', 0, '', '{skhrjfxngmxcny,kskraukedwfxrc,npphetnbqrgcwd}', '["kind:note","author:Eve","text:mptqprrwzvnkyu"]', '', '', ''),
	('example.com/acme/shop', 'hqtmzc', 'contested', '2025-03-04T05:06:07.000Z', 12, '''steg^foreign'' ''steg^note'' ''steganoth'':4 ''stegdate'':13 ''stegforeign'':1A ''stegis'':10 ''stegit'':9 ''stegkeep'':6 ''stegnote'':2A,8 ''stegof'':12 ''stegout'':11 ''stegprogram'':5 ''stegthi'':7', '{skhrjfxngmxcny,suhjsthbwrnxpt,zzsvbagkmpwrkd,jztfsuptdsmcjp}', '["kind:note","author:Gil","text:tbafwszmztukwc","topic:foreign-notes"]', ' foreign note ', '', ' anoth program keep thi note it is out of date '),
	('example.com/acme/shop', 'bymwuwadmyxdgktpssbzwgvhtq', 'accepted', '2024-06-03T00:00:00.000Z', 20, '''steg0002'':18 ''steg^adr'' ''steg^mail'' ''steg^queue'' ''stega'':14 ''stegadr'':1A,17 ''stegcontext'':5 ''stegdecis'':10 ''stegdoc'':16 ''stegis'':8 ''stegmail'':4B,12,20 ''stegmd'':21 ''stegon'':13 ''stegput'':11 ''stegqueue'':3B,15,19 ''stegrelai'':7 ''stegslow'':9 ''stegthe'':6', '{cktpdzrkwnwftw,myumvscbahaesf,xmqzrcajfzatzn,vcqcyretheqhgu,evnwhtmeedzcej,htnagtccwjbcfs}', '["kind:decision","author:unknown","text:sxumhfbuwjuwcd","topic:adr","file:docs/adr/0002-queue-mail.md","cites:code"]', ' adr ', ' queue mail ', ' queue mail context the relai is slow decis put mail on a queue doc adr 0002 queue mail md '),
	('example.com/acme/shop', 'stedvuvvmarrsxghxjaazmmyud', 'superseded', '2024-02-01T00:00:00.000Z', 22, '''steg0001'':19 ''steg^adr'' ''steg^inlin'' ''steg^mail'' ''steg^send'' ''stegadr'':1A,18 ''stegcontext'':6 ''stegdecis'':11 ''stegdoc'':17 ''stegin'':14 ''steginlin'':5B,22 ''stegis'':8 ''stegit'':13 ''steglittl'':9 ''stegmail'':4B,10,21 ''stegmd'':23 ''stegrequest'':16 ''stegsend'':3B,12,20 ''stegthe'':15 ''stegthere'':7', '{cktpdzrkwnwftw,myumvscbahaesf,fcyuqehnwrecmu,vcqcyretheqhgu,xppxhuhubutzdu,htnagtccwjbcfs}', '["kind:decision","author:unknown","text:dmfagaazwemwkt","topic:adr","file:docs/adr/0001-send-mail-inline.md","cites:code"]', ' adr ', ' send mail inlin ', ' send mail inlin context there is littl mail decis send it in the request doc adr 0001 send mail inlin md '),
	('example.com/acme/shop', 'vxguzrddabkgnrfyxqqbpgsndy', 'accepted', '2026-12-25T13:01:04.740Z', 19, '''steg0003'':10 ''steg^canari'' ''steg^deploi'' ''steg^for'' ''steg^the'' ''steg^wait'' ''stegadr'':9 ''stegcanari'':7,15 ''stegdeploi'':1A,3,11 ''stegdoc'':8 ''stegfix'':20 ''stegfor'':5,13 ''steghot'':19 ''stegit'':17 ''stegmd'':16 ''stegslow'':18 ''stegthe'':6,14 ''stegwait'':4,12', '{cktpdzrkwnwftw,pykyrpdayjztvk,shsffegepmscsq,bffsbqbkqfcqxm,sneugcfxtvxwcm}', '["kind:decision","author:Ann","text:mwbqpvbkpnpfgq","topic:deploys","file:docs/adr/0003-deploys-wait-for-the-canary.md"]', ' deploi ', '', ' deploi wait for the canari doc adr 0003 deploi wait for the canari md it slow hot fix ');


--
-- Data for Name: events; Type: TABLE DATA; Schema: mootbook; Owner: -
--

INSERT INTO mootbook.events VALUES
	('example.com/acme/shop', 1, 'shnkzkwfmwatdpgcqxamdncpnn', 'write', 'shnkzkwfmwatdpgcqxamdncpnn', NULL, '{"v":1,"type":"write","id":"shnkzkwfmwatdpgcqxamdncpnn","at":"2026-12-25T13:01:04.336Z","author":"Ann","agent":"claude","topics":["database","connection-pool"],"text":"The pool has four connections, because the server allows twenty.","confidence":80,"claim":{"subject":"pool","predicate":"has size","object":"4"},"kind":"decision","evidence":[{"ref":"src/pool.txt:2-3","fingerprint":"1.2.kjx5tw.1.0.0.0001-2.2668-1.frfn0.7pxt1.quqg2.00023@4eb5ad53d156"},{"ref":"https://example.com/limits"}],"seen":[]}'),
	('example.com/acme/shop', 2, 'quqdyheamayhnsnfvqdrbkwfzz', 'support', 'shnkzkwfmwatdpgcqxamdncpnn', NULL, '{"v":1,"type":"support","id":"quqdyheamayhnsnfvqdrbkwfzz","at":"2026-12-25T13:01:04.453Z","author":"Bob","entry":"shnkzkwfmwatdpgcqxamdncpnn","note":"It held under load.","evidence":[{"ref":"Load test of 3 March"}],"seen":["shnkzkwfmwatdpgcqxamdncpnn"]}'),
	('example.com/acme/shop', 3, 'bqdykhssargpwysyqjuunawjra', 'write', 'bqdykhssargpwysyqjuunawjra', NULL, '{"v":1,"type":"write","id":"bqdykhssargpwysyqjuunawjra","at":"2026-12-25T13:01:04.508Z","author":"Carol","topics":["database"],"text":"The pool needs eight connections.","claim":{"subject":"pool","predicate":"has size","object":"8"},"related":["shnkzkwfmwatdpgcqxamdncpnn"],"seen":[]}'),
	('example.com/acme/shop', 4, 'vxqvrjmtmmdfpadagvxgavgyby', 'write', 'vxqvrjmtmmdfpadagvxgavgyby', NULL, '{"v":1,"type":"write","id":"vxqvrjmtmmdfpadagvxgavgyby","at":"2026-12-25T13:01:04.547Z","author":"Ann","topics":["locale"],"text":"Café, 缓存, 한국어 and 🙂 stay as they are.\n\n- So do \"quotes\" and a back\\slash,\n- and `code`.","kind":"finding","seen":[]}'),
	('example.com/acme/shop', 5, 'npsjxqdbypqbrzhrtsuwgxuvwn', 'evidence', 'vxqvrjmtmmdfpadagvxgavgyby', NULL, '{"v":1,"type":"evidence","id":"npsjxqdbypqbrzhrtsuwgxuvwn","at":"2026-12-25T13:01:04.616Z","author":"Ann","entry":"vxqvrjmtmmdfpadagvxgavgyby","evidence":[{"ref":"src/pool.txt","fingerprint":"1.4.1soi6vw.1.0.1.0001-1.26680.frfn1.7pxt2.quqg3.00024@4eb5ad53d156"}],"seen":["vxqvrjmtmmdfpadagvxgavgyby"]}'),
	('example.com/acme/shop', 6, 'tmqpajkhkpguwjxztqnvkfgery', 'write', 'tmqpajkhkpguwjxztqnvkfgery', NULL, '{"v":1,"type":"write","id":"tmqpajkhkpguwjxztqnvkfgery","at":"2026-12-25T13:01:04.642Z","author":"Ann","topics":["cache"],"text":"Cache prices for a day.","kind":"constraint","seen":[]}'),
	('example.com/acme/shop', 7, 'rvpshmqrxqcdcyctjgpthwqshc', 'contest', 'tmqpajkhkpguwjxztqnvkfgery', NULL, '{"v":1,"type":"contest","id":"rvpshmqrxqcdcyctjgpthwqshc","at":"2026-12-25T13:01:04.718Z","author":"Bob","agent":"codex","entry":"tmqpajkhkpguwjxztqnvkfgery","reason":"Prices change at noon.","evidence":[{"ref":"src/pool.txt:4","fingerprint":"1.1.1xaquqg.1.0.0.2668-3.frfn-2.7pxt-1.quqg0.00021@4eb5ad53d156"}],"seen":["tmqpajkhkpguwjxztqnvkfgery"]}'),
	('example.com/acme/shop', 8, 'vxguzrddabkgnrfyxqqbpgsndy', 'write', 'vxguzrddabkgnrfyxqqbpgsndy', NULL, '{"v":1,"type":"write","id":"vxguzrddabkgnrfyxqqbpgsndy","at":"2026-12-25T13:01:04.740Z","author":"Ann","topics":["deploys"],"text":"Deploys wait for the canary.","kind":"decision","seen":[]}'),
	('example.com/acme/shop', 9, 'pmsrtngavxbnfqbwvdwvhecuuz', 'contest', 'vxguzrddabkgnrfyxqqbpgsndy', NULL, '{"v":1,"type":"contest","id":"pmsrtngavxbnfqbwvdwvhecuuz","at":"2026-12-25T13:01:04.771Z","author":"Carol","entry":"vxguzrddabkgnrfyxqqbpgsndy","reason":"It slows hot fixes.","seen":["vxguzrddabkgnrfyxqqbpgsndy"]}'),
	('example.com/acme/shop', 10, 'qczrzsqbvhqmxxjvtbgzkwugpw', 'resolve', 'vxguzrddabkgnrfyxqqbpgsndy', NULL, '{"v":1,"type":"resolve","id":"qczrzsqbvhqmxxjvtbgzkwugpw","at":"2026-12-25T13:01:04.785Z","author":"Bob","entry":"vxguzrddabkgnrfyxqqbpgsndy","verdict":"accept","answers":["pmsrtngavxbnfqbwvdwvhecuuz"],"note":"Hot fixes may skip it.","seen":["pmsrtngavxbnfqbwvdwvhecuuz"]}'),
	('example.com/acme/shop', 11, 'vppjehhrquxmwdjdactnkkxhps', 'write', 'vppjehhrquxmwdjdactnkkxhps', NULL, '{"v":1,"type":"write","id":"vppjehhrquxmwdjdactnkkxhps","at":"2026-12-25T13:01:04.810Z","author":"Ann","topics":["deploys"],"text":"Never deploy on a Friday.","seen":[]}'),
	('example.com/acme/shop', 12, 'pvrxezkefdzqpzrpmthmxrjqdx', 'resolve', 'vppjehhrquxmwdjdactnkkxhps', NULL, '{"v":1,"type":"resolve","id":"pvrxezkefdzqpzrpmthmxrjqdx","at":"2026-12-25T13:01:04.842Z","author":"Ann","entry":"vppjehhrquxmwdjdactnkkxhps","verdict":"retract","answers":[],"note":"Nobody kept to it.","seen":["vppjehhrquxmwdjdactnkkxhps"]}'),
	('example.com/acme/shop', 13, 'kptmyurdurhpwmqmbbtfgjfyte', 'write', 'kptmyurdurhpwmqmbbtfgjfyte', NULL, '{"v":1,"type":"write","id":"kptmyurdurhpwmqmbbtfgjfyte","at":"2026-12-25T13:01:04.912Z","author":"Ann","topics":["storage"],"text":"Sessions live in files.","seen":[]}'),
	('example.com/acme/shop', 14, 'fezndgebqkagvutqaazwjfwtxy', 'contest', 'kptmyurdurhpwmqmbbtfgjfyte', NULL, '{"v":1,"type":"contest","id":"fezndgebqkagvutqaazwjfwtxy","at":"2026-12-25T13:01:04.956Z","author":"Carol","entry":"kptmyurdurhpwmqmbbtfgjfyte","reason":"Two hosts cannot share them.","seen":["kptmyurdurhpwmqmbbtfgjfyte"]}'),
	('example.com/acme/shop', 15, 'cegnraedyvxkqwbgjcxhtppxhf', 'supersede', 'kptmyurdurhpwmqmbbtfgjfyte', 'cegnraedyvxkqwbgjcxhtppxhf', '{"v":1,"type":"supersede","id":"cegnraedyvxkqwbgjcxhtppxhf","at":"2026-12-25T13:01:05.001Z","author":"Ann","entry":"kptmyurdurhpwmqmbbtfgjfyte","topics":["storage"],"text":"Sessions live in the database.","answers":["fezndgebqkagvutqaazwjfwtxy"],"seen":["fezndgebqkagvutqaazwjfwtxy"]}'),
	('example.com/acme/shop', 16, 'kctxgtkgkfjsbmfdcsxqqgqyyg', 'write', 'kctxgtkgkfjsbmfdcsxqqgqyyg', NULL, '{"v":1,"type":"write","id":"kctxgtkgkfjsbmfdcsxqqgqyyg","at":"2026-12-25T13:01:05.033Z","author":"Ann","topics":["logs"],"text":"Logs are kept for a week.","seen":[]}'),
	('example.com/acme/shop', 17, 'wdctxegrqwgrmsmsaxvtbkztun', 'edit', 'kctxgtkgkfjsbmfdcsxqqgqyyg', NULL, '{"v":1,"type":"edit","id":"wdctxegrqwgrmsmsaxvtbkztun","at":"2026-12-25T13:01:05.067Z","author":"Ann","entry":"kctxgtkgkfjsbmfdcsxqqgqyyg","topics":["logs","retention"],"text":"Logs are kept for a month.","seen":["kctxgtkgkfjsbmfdcsxqqgqyyg"]}'),
	('example.com/acme/shop', 18, 'wagtqupfcjrcuygkhsakknsjqy', 'write', 'wagtqupfcjrcuygkhsakknsjqy', NULL, '{"v":1,"type":"write","id":"wagtqupfcjrcuygkhsakknsjqy","at":"2026-12-25T13:01:05.095Z","author":"Ann","topics":["logs"],"text":"Debug output is on.","seen":[]}'),
	('example.com/acme/shop', 19, 'fjgkspdxazdstacxtgbhqsntwg', 'remove', 'wagtqupfcjrcuygkhsakknsjqy', NULL, '{"v":1,"type":"remove","id":"fjgkspdxazdstacxtgbhqsntwg","at":"2026-12-25T13:01:05.129Z","author":"Ann","entry":"wagtqupfcjrcuygkhsakknsjqy","seen":["wagtqupfcjrcuygkhsakknsjqy"]}'),
	('example.com/acme/shop', 21, 'zqjsqdmmzzqgavvrabckqnqbbb', 'redact', 'cgtpebtenzzpfshajdunzvzmzy', NULL, '{"v":1,"type":"redact","id":"zqjsqdmmzzqgavvrabckqnqbbb","at":"2026-12-25T13:01:05.190Z","author":"Ann","entry":"cgtpebtenzzpfshajdunzvzmzy","seen":["cgtpebtenzzpfshajdunzvzmzy"]}'),
	('example.com/acme/shop', 20, 'cgtpebtenzzpfshajdunzvzmzy', 'write', 'cgtpebtenzzpfshajdunzvzmzy', NULL, '{"v":1,"type":"write","id":"cgtpebtenzzpfshajdunzvzmzy","at":"2026-12-25T13:01:05.160Z","author":"Ann","seen":[],"topics":[],"text":""}'),
	('example.com/acme/shop', 22, 'eshkjzpjtfarmymttgfqzgpahz', 'write', 'eshkjzpjtfarmymttgfqzgpahz', NULL, '{"v":1,"type":"write","id":"eshkjzpjtfarmymttgfqzgpahz","at":"2026-12-25T13:01:05.236Z","author":"Eve","topics":["elsewhere"],"text":"Invoices are kept for five years.","seen":[]}'),
	('example.com/acme/shop', 23, 'aeatgjvjzjfwtxzqbjbrfxynkm', 'write', 'aeatgjvjzjfwtxzqbjbrfxynkm', NULL, '{"v":1,"type":"write","id":"aeatgjvjzjfwtxzqbjbrfxynkm","at":"2026-12-25T13:01:05.237Z","author":"Eve","topics":["elsewhere"],"text":"The staging host is blue.","seen":[]}'),
	('example.com/acme/shop', 24, 'xbkcpkbunqurhtwtgcdzhabygv', 'write', 'xbkcpkbunqurhtwtgcdzhabygv', NULL, '{"v":1,"type":"write","id":"xbkcpkbunqurhtwtgcdzhabygv","at":"2026-12-25T13:01:05.238Z","author":"Eve","seen":[],"topics":[],"text":""}'),
	('example.com/acme/shop', 25, 'rmsvstkyyagqawvebcbxkuhfwb', 'write', 'rmsvstkyyagqawvebcbxkuhfwb', NULL, '{"v":1,"type":"write","id":"rmsvstkyyagqawvebcbxkuhfwb","at":"2026-12-25T13:01:05.239Z","author":"Eve","topics":["elsewhere"],"text":"Exports run nightly.","seen":[]}'),
	('example.com/acme/shop', 26, 'gcjfaftzqwtuursvejsaaxgfsz', 'edit', 'rmsvstkyyagqawvebcbxkuhfwb', NULL, '{"v":1,"type":"edit","id":"gcjfaftzqwtuursvejsaaxgfsz","at":"2026-12-25T13:01:05.240Z","author":"Eve","entry":"rmsvstkyyagqawvebcbxkuhfwb","topics":["elsewhere"],"text":"Exports run hourly.","seen":["rmsvstkyyagqawvebcbxkuhfwb"]}'),
	('example.com/acme/shop', 27, 'pzgvgpgxdctzmqnzujbxmzuhxj', 'edit', 'eshkjzpjtfarmymttgfqzgpahz', NULL, '{"v":1,"type":"edit","id":"pzgvgpgxdctzmqnzujbxmzuhxj","at":"2026-12-25T13:01:05.241Z","author":"Eve","entry":"eshkjzpjtfarmymttgfqzgpahz","topics":["elsewhere"],"text":"Invoices are kept for seven years.","seen":["eshkjzpjtfarmymttgfqzgpahz"]}'),
	('example.com/acme/shop', 28, 'snxzdrcmbrpamqayvngyveghah', 'edit', 'eshkjzpjtfarmymttgfqzgpahz', NULL, '{"v":1,"type":"edit","id":"snxzdrcmbrpamqayvngyveghah","at":"2026-12-25T13:01:05.252Z","author":"Finn","entry":"eshkjzpjtfarmymttgfqzgpahz","topics":["elsewhere"],"text":"Invoices are kept for ten years.","seen":["eshkjzpjtfarmymttgfqzgpahz"]}'),
	('example.com/acme/shop', 29, 'gyqxegvtpugepkwajvzbabbxkp', 'remove', 'aeatgjvjzjfwtxzqbjbrfxynkm', NULL, '{"v":1,"type":"remove","id":"gyqxegvtpugepkwajvzbabbxkp","at":"2026-12-25T13:01:05.254Z","author":"Eve","entry":"aeatgjvjzjfwtxzqbjbrfxynkm","seen":["aeatgjvjzjfwtxzqbjbrfxynkm"]}'),
	('example.com/acme/shop', 30, 'dzhxhvbchtxnshzvuadkpfdysz', 'redact', 'xbkcpkbunqurhtwtgcdzhabygv', NULL, '{"v":1,"type":"redact","id":"dzhxhvbchtxnshzvuadkpfdysz","at":"2026-12-25T13:01:05.255Z","author":"Eve","entry":"xbkcpkbunqurhtwtgcdzhabygv","seen":["xbkcpkbunqurhtwtgcdzhabygv"]}'),
	('example.com/acme/shop', 31, 'tvgfxhypxecbnuqktxahhembur', 'write', 'tvgfxhypxecbnuqktxahhembur', NULL, '{"v":1,"type":"write","id":"tvgfxhypxecbnuqktxahhembur","at":"2025-03-04T05:06:07.000Z","author":"Eve","seen":[],"topics":["elsewhere"],"text":"A later release wrote this.","laterField":{"kept":true}}'),
	('example.com/acme/shop', 32, 'trhsdnqtdhhmnwjscjedfsdnkg', 'later-type', 'tvgfxhypxecbnuqktxahhembur', NULL, '{"v":1,"type":"later-type","id":"trhsdnqtdhhmnwjscjedfsdnkg","at":"2025-03-04T05:06:07.000Z","author":"Eve","entry":"tvgfxhypxecbnuqktxahhembur","seen":["tvgfxhypxecbnuqktxahhembur"],"laterField":{"kept":true}}'),
	('example.com/acme/shop', 33, 'mvjbfhysreqmaaazjcxpvfkpdbpe', 'record', 'hqtmzc', NULL, '{"v":1,"type":"record","id":"mvjbfhysreqmaaazjcxpvfkpdbpe","at":"2025-03-04T05:06:07.000Z","author":"Gil","entry":"hqtmzc","seen":[],"about":{"key":"hqtmzc","topics":["foreign-notes"],"text":"Another program keeps this note.","related":[],"author":"Gil","createdAt":"2025-03-04T05:06:07.000Z","updatedAt":"2025-03-04T05:06:07.000Z"}}'),
	('example.com/acme/shop', 34, 'zsfpfhymxhqntywctxbbgfhujg', 'contest', 'hqtmzc', NULL, '{"v":1,"type":"contest","id":"zsfpfhymxhqntywctxbbgfhujg","at":"2026-12-25T13:01:05.313Z","author":"Bob","entry":"hqtmzc","reason":"It is out of date.","seen":["mvjbfhysreqmaaazjcxpvfkpdbpe"],"about":{"key":"hqtmzc","topics":["foreign-notes"],"text":"Another program keeps this note.","related":[],"author":"Gil","createdAt":"2025-03-04T05:06:07.000Z","updatedAt":"2025-03-04T05:06:07.000Z"}}'),
	('example.com/acme/shop', 35, 'stedvuvvmarrsxghxjaazmmyud', 'write', 'stedvuvvmarrsxghxjaazmmyud', NULL, '{"v":1,"type":"write","id":"stedvuvvmarrsxghxjaazmmyud","at":"2024-02-01T00:00:00.000Z","author":"unknown","topics":["adr"],"text":"Send mail inline\n\n## Context\n\nThere is little mail.\n\n## Decision\n\nSend it in the request.","kind":"decision","evidence":[{"ref":"docs/adr/0001-send-mail-inline.md","fingerprint":"1.8.liqc3s.1.0.1.0001-1.2cyw0.dot91.gmpf3.ie7j4.lfpe6.kprx7.00028@4eb5ad53d156"}],"seen":[],"source":{"origin":"4eb5ad53d156:docs/adr/0001-send-mail-inline.md","version":"47b1493e849ea6d0","likeness":"812ded0ed963e013"}}'),
	('example.com/acme/shop', 36, 'pktssxedezhrkmssgjukxdumch', 'supersede', 'stedvuvvmarrsxghxjaazmmyud', 'bymwuwadmyxdgktpssbzwgvhtq', '{"v":1,"type":"supersede","id":"pktssxedezhrkmssgjukxdumch","at":"2024-02-01T00:00:00.000Z","author":"unknown","entry":"stedvuvvmarrsxghxjaazmmyud","by":"bymwuwadmyxdgktpssbzwgvhtq","topics":[],"text":"","seen":["stedvuvvmarrsxghxjaazmmyud"],"source":{"origin":"4eb5ad53d156:docs/adr/0001-send-mail-inline.md","version":"47b1493e849ea6d0","likeness":"812ded0ed963e013","item":"stedvuvvmarrsxghxjaazmmyud"}}'),
	('example.com/acme/shop', 37, 'bymwuwadmyxdgktpssbzwgvhtq', 'write', 'bymwuwadmyxdgktpssbzwgvhtq', NULL, '{"v":1,"type":"write","id":"bymwuwadmyxdgktpssbzwgvhtq","at":"2024-06-03T00:00:00.000Z","author":"unknown","topics":["adr"],"text":"Queue mail\n\n## Context\n\nThe relay is slow.\n\n## Decision\n\nPut mail on a queue.","kind":"decision","evidence":[{"ref":"docs/adr/0002-queue-mail.md","fingerprint":"1.8.md3pkx.1.0.1.0001-1.i9um0.nhiz1.zgol3.ie7j4.lfpe6.zcoj7.00028@4eb5ad53d156"}],"seen":[],"source":{"origin":"4eb5ad53d156:docs/adr/0002-queue-mail.md","version":"de483a5b9e734e72","likeness":"2d52cd86248187e3"}}'),
	('example.com/acme/shop', 38, 'muuwurbwdxbzttggsgucqjmyke', 'resolve', 'bymwuwadmyxdgktpssbzwgvhtq', NULL, '{"v":1,"type":"resolve","id":"muuwurbwdxbzttggsgucqjmyke","at":"2024-06-03T00:00:00.000Z","author":"unknown","entry":"bymwuwadmyxdgktpssbzwgvhtq","verdict":"accept","note":"Its decision record says \"accepted\".","seen":["bymwuwadmyxdgktpssbzwgvhtq"],"source":{"origin":"4eb5ad53d156:docs/adr/0002-queue-mail.md","version":"de483a5b9e734e72","likeness":"2d52cd86248187e3","item":"bymwuwadmyxdgktpssbzwgvhtq"}}'),
	('example.com/acme/shop', 39, 'xmgxepwuhfyxwkjpfjddymsrnu', 'evidence', 'vxguzrddabkgnrfyxqqbpgsndy', NULL, '{"v":1,"type":"evidence","id":"xmgxepwuhfyxwkjpfjddymsrnu","at":"2026-12-25T13:01:05.501Z","author":"Ann","entry":"vxguzrddabkgnrfyxqqbpgsndy","evidence":[{"ref":"docs/adr/0003-deploys-wait-for-the-canary.md","promoted":true}],"upkeep":true,"seen":["qczrzsqbvhqmxxjvtbgzkwugpw"]}');


--
-- Data for Name: kbs; Type: TABLE DATA; Schema: mootbook; Owner: -
--

INSERT INTO mootbook.kbs VALUES
	('example.com/acme/shop', 15, 203);


--
-- Data for Name: labels; Type: TABLE DATA; Schema: mootbook; Owner: -
--

INSERT INTO mootbook.labels VALUES
	('example.com/acme/shop', 'kind:constraint', 'contested', 1),
	('example.com/acme/shop', 'text:chhnddpbdyxqnd', 'contested', 1),
	('example.com/acme/shop', 'topic:cache', 'contested', 1),
	('example.com/acme/shop', 'file:src/pool.txt', 'contested', 1),
	('example.com/acme/shop', 'author:Ann', 'proposed', 3),
	('example.com/acme/shop', 'kind:decision', 'supported', 1),
	('example.com/acme/shop', 'author:Ann', 'supported', 1),
	('example.com/acme/shop', 'text:qbyphukvkwvmjf', 'supported', 1),
	('example.com/acme/shop', 'topic:database', 'supported', 1),
	('example.com/acme/shop', 'topic:connection-pool', 'supported', 1),
	('example.com/acme/shop', 'subject:pool', 'supported', 1),
	('example.com/acme/shop', 'predicate:has size', 'supported', 1),
	('example.com/acme/shop', 'object:4', 'supported', 1),
	('example.com/acme/shop', 'file:src/pool.txt', 'supported', 1),
	('example.com/acme/shop', 'cites:code', 'supported', 1),
	('example.com/acme/shop', 'author:Carol', 'proposed', 1),
	('example.com/acme/shop', 'text:untpkacburrsxg', 'proposed', 1),
	('example.com/acme/shop', 'topic:database', 'proposed', 1),
	('example.com/acme/shop', 'related:shnkzkwfmwatdpgcqxamdncpnn', 'proposed', 1),
	('example.com/acme/shop', 'subject:pool', 'proposed', 1),
	('example.com/acme/shop', 'predicate:has size', 'proposed', 1),
	('example.com/acme/shop', 'object:8', 'proposed', 1),
	('example.com/acme/shop', 'kind:finding', 'proposed', 1),
	('example.com/acme/shop', 'text:khfvxgzjgpwuvd', 'proposed', 1),
	('example.com/acme/shop', 'topic:locale', 'proposed', 1),
	('example.com/acme/shop', 'file:src/pool.txt', 'proposed', 1),
	('example.com/acme/shop', 'cites:code', 'proposed', 1),
	('example.com/acme/shop', 'author:Ann', 'accepted', 1),
	('example.com/acme/shop', 'text:mwbqpvbkpnpfgq', 'accepted', 1),
	('example.com/acme/shop', 'topic:deploys', 'accepted', 1),
	('example.com/acme/shop', 'kind:note', 'proposed', 5),
	('example.com/acme/shop', 'author:Ann', 'contested', 1),
	('example.com/acme/shop', 'kind:decision', 'accepted', 2),
	('example.com/acme/shop', 'kind:note', 'retracted', 1),
	('example.com/acme/shop', 'author:Ann', 'retracted', 1),
	('example.com/acme/shop', 'text:kgeaeudgcxmzku', 'retracted', 1),
	('example.com/acme/shop', 'topic:deploys', 'retracted', 1),
	('example.com/acme/shop', 'kind:note', 'contested', 2),
	('example.com/acme/shop', 'text:uwsqrpypzgentt', 'proposed', 1),
	('example.com/acme/shop', 'topic:storage', 'proposed', 1),
	('example.com/acme/shop', 'kind:note', 'superseded', 1),
	('example.com/acme/shop', 'author:Ann', 'superseded', 1),
	('example.com/acme/shop', 'text:nwgayfmstgduax', 'superseded', 1),
	('example.com/acme/shop', 'topic:storage', 'superseded', 1),
	('example.com/acme/shop', 'text:njrfnwevwguqva', 'proposed', 1),
	('example.com/acme/shop', 'topic:retention', 'proposed', 1),
	('example.com/acme/shop', 'text:chqjkbgjukaasx', 'removed', 1),
	('example.com/acme/shop', 'topic:logs', 'removed', 1),
	('example.com/acme/shop', 'topic:logs', 'proposed', 1),
	('example.com/acme/shop', 'author:Ann', 'removed', 2),
	('example.com/acme/shop', 'kind:note', 'removed', 4),
	('example.com/acme/shop', 'author:Eve', 'removed', 2),
	('example.com/acme/shop', 'text:emgzmdjepxwdkz', 'removed', 1),
	('example.com/acme/shop', 'topic:elsewhere', 'removed', 1),
	('example.com/acme/shop', 'author:Eve', 'contested', 1),
	('example.com/acme/shop', 'text:spvnvwfaucujkj', 'contested', 1),
	('example.com/acme/shop', 'topic:elsewhere', 'contested', 1),
	('example.com/acme/shop', 'text:mptqprrwzvnkyu', 'removed', 2),
	('example.com/acme/shop', 'author:Eve', 'proposed', 2),
	('example.com/acme/shop', 'text:dmzdnspuhughdu', 'proposed', 1),
	('example.com/acme/shop', 'topic:elsewhere', 'proposed', 2),
	('example.com/acme/shop', 'text:yfcptsbcjnwdzn', 'proposed', 1),
	('example.com/acme/shop', 'author:Gil', 'contested', 1),
	('example.com/acme/shop', 'text:tbafwszmztukwc', 'contested', 1),
	('example.com/acme/shop', 'topic:foreign-notes', 'contested', 1),
	('example.com/acme/shop', 'author:unknown', 'accepted', 1),
	('example.com/acme/shop', 'text:sxumhfbuwjuwcd', 'accepted', 1),
	('example.com/acme/shop', 'topic:adr', 'accepted', 1),
	('example.com/acme/shop', 'file:docs/adr/0002-queue-mail.md', 'accepted', 1),
	('example.com/acme/shop', 'cites:code', 'accepted', 1),
	('example.com/acme/shop', 'kind:decision', 'superseded', 1),
	('example.com/acme/shop', 'author:unknown', 'superseded', 1),
	('example.com/acme/shop', 'text:dmfagaazwemwkt', 'superseded', 1),
	('example.com/acme/shop', 'topic:adr', 'superseded', 1),
	('example.com/acme/shop', 'file:docs/adr/0001-send-mail-inline.md', 'superseded', 1),
	('example.com/acme/shop', 'cites:code', 'superseded', 1),
	('example.com/acme/shop', 'file:docs/adr/0003-deploys-wait-for-the-canary.md', 'accepted', 1);


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: mootbook; Owner: -
--

INSERT INTO mootbook.migrations VALUES
	(1, '2026-12-25 13:01:04.352387+00');


--
-- Data for Name: stems; Type: TABLE DATA; Schema: mootbook; Owner: -
--

INSERT INTO mootbook.stems VALUES
	('example.com/acme/shop', 'four', 1),
	('example.com/acme/shop', 'becaus', 1),
	('example.com/acme/shop', 'server', 1),
	('example.com/acme/shop', 'allow', 1),
	('example.com/acme/shop', 'twenti', 1),
	('example.com/acme/shop', '4', 1),
	('example.com/acme/shop', '2', 1),
	('example.com/acme/shop', '3', 1),
	('example.com/acme/shop', 'http', 1),
	('example.com/acme/shop', 'exampl', 1),
	('example.com/acme/shop', 'com', 1),
	('example.com/acme/shop', 'limit', 1),
	('example.com/acme/shop', 'a', 6),
	('example.com/acme/shop', 'it', 3),
	('example.com/acme/shop', 'need', 1),
	('example.com/acme/shop', 'eight', 1),
	('example.com/acme/shop', 'connect', 2),
	('example.com/acme/shop', 'ha', 2),
	('example.com/acme/shop', 'size', 2),
	('example.com/acme/shop', '8', 1),
	('example.com/acme/shop', 'local', 1),
	('example.com/acme/shop', 'cafe', 1),
	('example.com/acme/shop', '缓', 1),
	('example.com/acme/shop', '存', 1),
	('example.com/acme/shop', '한', 1),
	('example.com/acme/shop', '국', 1),
	('example.com/acme/shop', '어', 1),
	('example.com/acme/shop', 'and', 1),
	('example.com/acme/shop', '🙂', 1),
	('example.com/acme/shop', 'stai', 1),
	('example.com/acme/shop', 'as', 1),
	('example.com/acme/shop', 'thei', 1),
	('example.com/acme/shop', 'so', 1),
	('example.com/acme/shop', 'do', 1),
	('example.com/acme/shop', 'quot', 1),
	('example.com/acme/shop', 'back', 1),
	('example.com/acme/shop', 'slash', 1),
	('example.com/acme/shop', 'code', 1),
	('example.com/acme/shop', 'src', 2),
	('example.com/acme/shop', 'pool', 3),
	('example.com/acme/shop', 'txt', 2),
	('example.com/acme/shop', 'cach', 1),
	('example.com/acme/shop', 'price', 1),
	('example.com/acme/shop', 'dai', 1),
	('example.com/acme/shop', 'chang', 1),
	('example.com/acme/shop', 'at', 1),
	('example.com/acme/shop', 'noon', 1),
	('example.com/acme/shop', 'wait', 1),
	('example.com/acme/shop', 'canari', 1),
	('example.com/acme/shop', 'deploi', 2),
	('example.com/acme/shop', 'databas', 3),
	('example.com/acme/shop', 'ar', 3),
	('example.com/acme/shop', 'for', 4),
	('example.com/acme/shop', 'the', 6),
	('example.com/acme/shop', 'hot', 1),
	('example.com/acme/shop', 'fix', 1),
	('example.com/acme/shop', 'never', 1),
	('example.com/acme/shop', 'fridai', 1),
	('example.com/acme/shop', 'file', 1),
	('example.com/acme/shop', 'two', 1),
	('example.com/acme/shop', 'host', 1),
	('example.com/acme/shop', 'cannot', 1),
	('example.com/acme/shop', 'share', 1),
	('example.com/acme/shop', 'them', 1),
	('example.com/acme/shop', 'storag', 2),
	('example.com/acme/shop', 'session', 2),
	('example.com/acme/shop', 'live', 2),
	('example.com/acme/shop', 'on', 2),
	('example.com/acme/shop', 'retent', 1),
	('example.com/acme/shop', 'month', 1),
	('example.com/acme/shop', 'in', 3),
	('example.com/acme/shop', 'log', 1),
	('example.com/acme/shop', 'elsewher', 3),
	('example.com/acme/shop', 'invoic', 1),
	('example.com/acme/shop', 'keep', 3),
	('example.com/acme/shop', 'five', 1),
	('example.com/acme/shop', 'year', 1),
	('example.com/acme/shop', 'seven', 1),
	('example.com/acme/shop', 'ten', 1),
	('example.com/acme/shop', 'foreign', 1),
	('example.com/acme/shop', 'note', 1),
	('example.com/acme/shop', 'anoth', 1),
	('example.com/acme/shop', 'program', 1),
	('example.com/acme/shop', 'thi', 2),
	('example.com/acme/shop', 'export', 1),
	('example.com/acme/shop', 'run', 1),
	('example.com/acme/shop', 'hourli', 1),
	('example.com/acme/shop', 'later', 1),
	('example.com/acme/shop', 'releas', 1),
	('example.com/acme/shop', 'slow', 2),
	('example.com/acme/shop', 'write', 1),
	('example.com/acme/shop', 'out', 1),
	('example.com/acme/shop', 'of', 1),
	('example.com/acme/shop', 'date', 1),
	('example.com/acme/shop', 'queue', 1),
	('example.com/acme/shop', 'mail', 2),
	('example.com/acme/shop', 'context', 2),
	('example.com/acme/shop', 'relai', 1),
	('example.com/acme/shop', 'is', 3),
	('example.com/acme/shop', 'decis', 2),
	('example.com/acme/shop', 'put', 1),
	('example.com/acme/shop', '0002', 1),
	('example.com/acme/shop', 'send', 1),
	('example.com/acme/shop', 'inlin', 1),
	('example.com/acme/shop', 'there', 1),
	('example.com/acme/shop', 'littl', 1),
	('example.com/acme/shop', 'request', 1),
	('example.com/acme/shop', '0001', 1),
	('example.com/acme/shop', 'doc', 3),
	('example.com/acme/shop', 'adr', 3),
	('example.com/acme/shop', '0003', 1),
	('example.com/acme/shop', 'md', 3);


--
-- Data for Name: words; Type: TABLE DATA; Schema: mootbook; Owner: -
--

INSERT INTO mootbook.words VALUES
	('example.com/acme/shop', 'database', 'databas'),
	('example.com/acme/shop', 'connection', 'connect'),
	('example.com/acme/shop', 'has', 'ha'),
	('example.com/acme/shop', 'connections', 'connect'),
	('example.com/acme/shop', 'because', 'becaus'),
	('example.com/acme/shop', 'allows', 'allow'),
	('example.com/acme/shop', 'twenty', 'twenti'),
	('example.com/acme/shop', 'https', 'http'),
	('example.com/acme/shop', 'example', 'exampl'),
	('example.com/acme/shop', 'limits', 'limit'),
	('example.com/acme/shop', 'needs', 'need'),
	('example.com/acme/shop', 'locale', 'local'),
	('example.com/acme/shop', 'stay', 'stai'),
	('example.com/acme/shop', 'they', 'thei'),
	('example.com/acme/shop', 'are', 'ar'),
	('example.com/acme/shop', 'quotes', 'quot'),
	('example.com/acme/shop', 'cache', 'cach'),
	('example.com/acme/shop', 'prices', 'price'),
	('example.com/acme/shop', 'day', 'dai'),
	('example.com/acme/shop', 'change', 'chang'),
	('example.com/acme/shop', 'deploys', 'deploi'),
	('example.com/acme/shop', 'canary', 'canari'),
	('example.com/acme/shop', 'slows', 'slow'),
	('example.com/acme/shop', 'fixes', 'fix'),
	('example.com/acme/shop', 'deploy', 'deploi'),
	('example.com/acme/shop', 'friday', 'fridai'),
	('example.com/acme/shop', 'storage', 'storag'),
	('example.com/acme/shop', 'sessions', 'session'),
	('example.com/acme/shop', 'files', 'file'),
	('example.com/acme/shop', 'hosts', 'host'),
	('example.com/acme/shop', 'logs', 'log'),
	('example.com/acme/shop', 'kept', 'keep'),
	('example.com/acme/shop', 'retention', 'retent'),
	('example.com/acme/shop', 'one', 'on'),
	('example.com/acme/shop', 'elsewhere', 'elsewher'),
	('example.com/acme/shop', 'invoices', 'invoic'),
	('example.com/acme/shop', 'years', 'year'),
	('example.com/acme/shop', 'notes', 'note'),
	('example.com/acme/shop', 'another', 'anoth'),
	('example.com/acme/shop', 'keeps', 'keep'),
	('example.com/acme/shop', 'this', 'thi'),
	('example.com/acme/shop', 'exports', 'export'),
	('example.com/acme/shop', 'hourly', 'hourli'),
	('example.com/acme/shop', 'release', 'releas'),
	('example.com/acme/shop', 'wrote', 'write'),
	('example.com/acme/shop', 'relay', 'relai'),
	('example.com/acme/shop', 'decision', 'decis'),
	('example.com/acme/shop', 'docs', 'doc'),
	('example.com/acme/shop', 'inline', 'inlin'),
	('example.com/acme/shop', 'little', 'littl');


--
-- Name: entries entries_pkey; Type: CONSTRAINT; Schema: mootbook; Owner: -
--

ALTER TABLE ONLY mootbook.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (key, kb);


--
-- Name: events events_id_kb_key; Type: CONSTRAINT; Schema: mootbook; Owner: -
--

ALTER TABLE ONLY mootbook.events
    ADD CONSTRAINT events_id_kb_key UNIQUE (id, kb);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: mootbook; Owner: -
--

ALTER TABLE ONLY mootbook.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (kb, seq);


--
-- Name: kbs kbs_pkey; Type: CONSTRAINT; Schema: mootbook; Owner: -
--

ALTER TABLE ONLY mootbook.kbs
    ADD CONSTRAINT kbs_pkey PRIMARY KEY (kb);


--
-- Name: labels labels_pkey; Type: CONSTRAINT; Schema: mootbook; Owner: -
--

ALTER TABLE ONLY mootbook.labels
    ADD CONSTRAINT labels_pkey PRIMARY KEY (kb, label, status);


--
-- Name: migrations migrations_pkey; Type: CONSTRAINT; Schema: mootbook; Owner: -
--

ALTER TABLE ONLY mootbook.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);


--
-- Name: stems stems_pkey; Type: CONSTRAINT; Schema: mootbook; Owner: -
--

ALTER TABLE ONLY mootbook.stems
    ADD CONSTRAINT stems_pkey PRIMARY KEY (kb, stem);


--
-- Name: words words_pkey; Type: CONSTRAINT; Schema: mootbook; Owner: -
--

ALTER TABLE ONLY mootbook.words
    ADD CONSTRAINT words_pkey PRIMARY KEY (kb, word);


--
-- Name: entries_labels; Type: INDEX; Schema: mootbook; Owner: -
--

CREATE INDEX entries_labels ON mootbook.entries USING gin (label_digests);


--
-- Name: entries_lexemes; Type: INDEX; Schema: mootbook; Owner: -
--

CREATE INDEX entries_lexemes ON mootbook.entries USING gin (lexemes);


--
-- Name: entries_newest; Type: INDEX; Schema: mootbook; Owner: -
--

CREATE INDEX entries_newest ON mootbook.entries USING btree (kb, status, created_at, key);


--
-- Name: events_key; Type: INDEX; Schema: mootbook; Owner: -
--

CREATE INDEX events_key ON mootbook.events USING btree (key);


--
-- Name: events_second_key; Type: INDEX; Schema: mootbook; Owner: -
--

CREATE INDEX events_second_key ON mootbook.events USING btree (second_key) WHERE (second_key IS NOT NULL);


--
-- Name: events keep_all; Type: TRIGGER; Schema: mootbook; Owner: -
--

CREATE TRIGGER keep_all BEFORE TRUNCATE ON mootbook.events FOR EACH STATEMENT EXECUTE FUNCTION mootbook.keep_events();


--
-- Name: events keep_each; Type: TRIGGER; Schema: mootbook; Owner: -
--

CREATE TRIGGER keep_each BEFORE DELETE OR UPDATE ON mootbook.events FOR EACH ROW EXECUTE FUNCTION mootbook.keep_events();


--
-- PostgreSQL database dump complete
--


