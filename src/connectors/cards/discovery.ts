/** The `docs` of every reply. An installation has no repository to point at, so each address is its own. */
export const agentDocs = (publicUrl: string) => ({
  discoveryUrl: `${publicUrl}/v1/`,
  source: {
    repositoryUrl: publicUrl,
    agentRoutesUrl: `${publicUrl}/v1/openapi.json`,
    authRoutesUrl: `${publicUrl}/v1/agent`,
  },
});

/** All that an agent which knows only the address needs, to sign in and begin. */
export function discoveryDocument(publicUrl: string) {
  const agent = `${publicUrl}/v1/agent`;
  const docsUrl = `${publicUrl}/v1/openapi.json`;
  const data = {
    service: {
      name: 'lembra',
      version: 'v1',
      description: 'Flashcards on an FSRS schedule, which cite their sources.',
    },
    authentication: {
      type: 'email_otp_then_api_key',
      sendCodeUrl: `${publicUrl}/api/agent/send-code`,
      verifyCodeUrl: `${publicUrl}/api/agent/verify-code`,
    },
    capabilitiesBeforeLogin: ['Read this document and the OpenAPI one', 'Exchange an e-mailed code for an API key'],
    capabilitiesAfterLogin: [
      'List, create and select workspaces',
      'Read and write cards and decks with SQL',
      'Read the guides',
      'Quiz the person and record their reviews',
    ],
    authBaseUrl: publicUrl,
    apiBaseUrl: `${publicUrl}/v1`,
    surface: {
      accountUrl: `${agent}/me`,
      workspacesUrl: `${agent}/workspaces`,
      sqlQueryUrl: `${agent}/sql/query`,
      sqlExecuteUrl: `${agent}/sql/execute`,
      guideUrlTemplate: `${agent}/guide/{topic}`,
      reviewNextUrl: `${agent}/reviews/next`,
      reviewRevealUrl: `${agent}/reviews/reveal`,
      reviewSubmitUrl: `${agent}/reviews/submit`,
    },
    mcp: {
      url: `${publicUrl}/mcp`,
      description: 'The same operations as MCP tools, over Streamable HTTP.',
      authorization: {
        type: 'oauth2',
        authorizationServer: publicUrl,
        authorizationServerMetadataUrl: `${publicUrl}/.well-known/oauth-authorization-server`,
        protectedResourceMetadataUrl: `${publicUrl}/.well-known/oauth-protected-resource/mcp`,
      },
      apiKeyBearer: {
        type: 'api_key',
        header: 'Authorization',
        scheme: 'Bearer',
        description: 'An API key works in place of OAuth.',
      },
    },
  };
  return {
    ok: true,
    data,
    // Whoever runs the installation answers for its terms, privacy and support.
    links: { websiteUrl: publicUrl, privacyUrl: publicUrl, termsUrl: publicUrl, supportUrl: publicUrl, docsUrl },
    instructions:
      'Ask the person for an API key, or for their e-mail address. With an address, POST {email} to sendCodeUrl, ask them for the code that arrives, ' +
      'and POST {code, otpSessionToken, label} to verifyCodeUrl. Keep the key out of the conversation, and send it as "Authorization: ApiKey <key>". ' +
      'Then GET accountUrl, and read the sql_dialect guide.',
    docs: { ...agentDocs(publicUrl), docsUrl },
  };
}
