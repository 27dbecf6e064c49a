import assert from 'node:assert/strict';

/** Makes calls that must succeed, and gives their answers. */
export const callerAt =
  (origin, usualBearer?) =>
  async (method, to, body?, bearer = usualBearer) => {
    const isJson = body !== undefined && !(body instanceof FormData);
    const reply = await fetch(`${origin}/api/v2/${to}`, {
      method,
      headers: {
        ...(isJson && { 'content-type': 'application/json' }),
        ...(bearer && { authorization: `Bearer ${bearer}` }),
      },
      body: isJson ? JSON.stringify(body) : body,
    });
    const answer = await reply.json();
    assert.equal(reply.status, 200, `${to}: ${reply.status} ${answer.message}`);
    return answer;
  };
