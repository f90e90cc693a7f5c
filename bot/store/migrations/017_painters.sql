-- Unsent pictures named their painter by its module. These two names were paths.
UPDATE outbox
SET message = json_set(
    message, '$.attachment.painter', replace(json_extract(message, '$.attachment.painter'), '.', '_')
)
WHERE json_valid(message)
    AND json_extract(message, '$.attachment.painter') IN ('snake.board', 'snake.pdf');

-- The round of a paused game night did not know of the pause, and had to give up the focus.
UPDATE games
SET seating = json_set(seating, '$.paused', json('true')), focus = focus + 2
WHERE live AND origin = 'night' AND json_valid(seating) AND id IN (
    SELECT json_extract(state, '$.round_id') FROM games
    WHERE live AND game = 'night' AND json_valid(state) AND json_extract(state, '$.paused')
);
