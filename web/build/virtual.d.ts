declare module "virtual:task-worker-source" {
  const source: string;
  export default source;
}
