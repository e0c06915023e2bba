CREATE DATABASE shop COMMENT 'For tests';
CREATE DATABASE shop;
--! already exists
SHOW DATABASES;
--> default
--> shop
USE shpo;
--! Did you mean shop?
USE shop;
CREATE TABLE t AS SELECT 1 AS x;
CREATE VIEW v (doubled) AS SELECT x * 2 FROM t;
CREATE VIEW w AS SELECT * FROM v;
SHOW VIEWS;
--> v
--> w
DESCRIBE w;
--> doubled	int

-- A view's names belong to the database that it was made in.
USE default;
SELECT doubled FROM shop.w;
--> 2
ALTER VIEW shop.v AS SELECT 5 AS doubled;
SELECT * FROM shop.w;
--> 5
CREATE OR REPLACE VIEW shop.v AS SELECT * FROM shop.w;
--! Recursive view
CREATE OR REPLACE VIEW shop.t AS SELECT 1;
--! is a table
CREATE VIEW bad (a, b) AS SELECT 1;
--! names 2 columns
CREATE TEMPORARY TABLE scratch (x int);
CREATE VIEW bad AS SELECT * FROM scratch;
--! temporary table
DROP TABLE shop.v;
--! Use DROP VIEW
DROP DATABASE shop;
--! CASCADE
DROP DATABASE shop CASCADE;
SELECT * FROM shop.t;
--! shop
DROP DATABASE default;
--! cannot be dropped

-- A view's * is fixed when the view is made.
CREATE TABLE base AS SELECT 1 AS x;
CREATE VIEW frozen AS SELECT * FROM base;
ALTER TABLE base ADD COLUMNS (y int);
SELECT * FROM frozen;
--> 1
