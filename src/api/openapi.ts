import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import { HTTP_STATUS_BY_CODE } from "../policy/refusal.ts";
import { batchRequest, customerId, fetchRequest, fetchResult, refusal } from "./schemas.ts";

export const VERSION: string = manifest.version;

function jsonSchema(schema: z.ZodType): Record<string, unknown> {
  const { $schema: _dialect, ...body } = z.toJSONSchema(schema, { io: "input" });
  return body;
}

function reference(name: string): object {
  return { $ref: `#/components/schemas/${name}` };
}

function json(name: string): object {
  return { content: { "application/json": { schema: reference(name) } } };
}

function refusalResponses(): Record<string, object> {
  const byStatus = Map.groupBy(Object.entries(HTTP_STATUS_BY_CODE), ([, status]) => status);
  return Object.fromEntries(
    [...byStatus].map(([status, codes]) => [
      status,
      { description: codes.map(([code]) => code).join(", "), ...json("Refusal") },
    ]),
  );
}

function post(operationId: string, summary: string, request: string, result: string): object {
  const customer = {
    name: "X-Customer-Id",
    in: "header",
    description: "The gateway's customer, for logs and rate limits.",
    schema: jsonSchema(customerId),
  };
  const success = {
    description: "A result, also when the site answered with an error.",
    ...json(result),
  };
  return {
    post: {
      operationId,
      summary,
      parameters: [customer],
      requestBody: { required: true, ...json(request) },
      responses: { 200: success, ...refusalResponses() },
    },
  };
}

/** Written from the schemas that validate requests, so that the two cannot differ. */
export function openApiDocument(): object {
  const outcomes = {
    type: "array",
    items: { oneOf: [reference("FetchResult"), reference("Refusal")] },
  };
  return {
    openapi: "3.1.0",
    info: { title: "NodionBot", version: VERSION, description: manifest.description },
    security: [{ apiKey: [] }],
    paths: {
      "/v1/fetch": post("fetchPage", "Fetch one page", "FetchRequest", "FetchResult"),
      "/v1/fetch/batch": post(
        "fetchBatch",
        "Fetch pages side by side",
        "BatchRequest",
        "BatchResult",
      ),
    },
    components: {
      securitySchemes: { apiKey: { type: "http", scheme: "bearer" } },
      schemas: {
        FetchRequest: jsonSchema(fetchRequest),
        BatchRequest: jsonSchema(batchRequest),
        FetchResult: jsonSchema(fetchResult),
        BatchResult: { type: "object", required: ["results"], properties: { results: outcomes } },
        Refusal: jsonSchema(refusal),
      },
    },
  };
}
