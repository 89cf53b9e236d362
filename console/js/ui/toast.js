export { toast } from "../../src/ui/toast";
