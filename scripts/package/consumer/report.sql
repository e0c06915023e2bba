ADD FILE stats.ts;
CREATE TEMPORARY FUNCTION shout AS 'stats.shout';
SELECT shout(city) AS city, sum(amount) AS total FROM sales GROUP BY shout(city) ORDER BY city;
