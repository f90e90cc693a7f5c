-- Unsent pictures named their painter by its module. These two names were paths.
UPDATE outbox
SET message = json_set(
    message, '$.attachment.painter', replace(json_extract(message, '$.attachment.painter'), '.', '_')
)
WHERE json_valid(message)
    AND json_extract(message, '$.attachment.painter') IN ('snake.board', 'snake.pdf');
